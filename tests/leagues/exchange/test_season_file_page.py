"""A season file, uploaded in the browser."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from leagues.exchange.season_file.writer import export_season
from leagues.models import League, Player, Season
from tests.factories import RegistrationFactory, doubles_season
from tests.leagues.exchange.season_samples import sample
from tests.seasons import generated_season
from tests.site.tabs import Tab

pytestmark = pytest.mark.django_db


@pytest.fixture
def upload(client, secretary):
    client.force_login(secretary)

    def preview(document):
        file = SimpleUploadedFile("season.json", json.dumps(document).encode())
        return Tab(client, "/import/").submit(**{"season-file": file})

    return preview


def test_a_copy_of_anothers_season_reaches_none_of_their_league_or_bowlers(upload, secretary):
    theirs = doubles_season()
    document = json.loads(export_season(theirs))
    assert "another league’s season" in upload(document).text
    preview = upload(document | {"slug": "copy"})
    assert Season.objects.count() == 1
    preview.submit("import")
    copy = Season.objects.get(slug="copy")
    assert (list(copy.league.secretaries.all()), League.objects.count(), Player.objects.count()) == (
        [secretary],
        2,
        8,
    )


def test_replacing_a_season_is_previewed_like_any_correction(upload, secretary):
    season = generated_season(size=2, weeks=2)
    season.league.secretaries.add(secretary)
    shared = RegistrationFactory(player=season.registrations.order_by("pk")[0].player).player
    document, people = json.loads(export_season(season)), Player.objects.count()
    document["rules"]["handicap_percent"] = 50
    document["bowlers"][0]["name"] = "Renamed"
    preview = upload(document).submit("replace")
    assert "Handicaps" in preview.text
    assert Season.objects.get(pk=season.pk).rules["handicap_percent"] == 90
    preview.apply()
    assert Season.objects.get(pk=season.pk).rules["handicap_percent"] == 50
    assert (Player.objects.count(), Player.objects.get(pk=shared.pk).name) == (people, shared.name)


def test_a_season_that_appeared_since_the_preview_is_not_replaced(upload, secretary):
    document = json.loads(export_season(doubles_season(league__secretary=secretary))) | {"slug": "copy"}
    first, second = upload(document), upload(document | {"season": "Other"})
    first.submit("import")
    assert "has been added since" in second.submit("import").text
    assert Season.objects.get(slug="copy").name != "Other"


def test_faults_are_listed_with_their_paths(upload):
    assert "format" in upload({"league": "Only"}).text.lower()


def test_a_file_in_another_encoding_is_read_once_that_is_named(client, secretary):
    client.force_login(secretary)
    text = json.dumps(sample() | {"league": "Кегли"}, ensure_ascii=False)
    file = {"season-file": SimpleUploadedFile("season.json", text.encode("cp1251", "replace"))}
    assert "is no name" in Tab(client, "/import/").submit(**file).text
    assert "Кегли" in Tab(client, "/import/").submit(**file, **{"season-encoding": "cp1251"}).text
