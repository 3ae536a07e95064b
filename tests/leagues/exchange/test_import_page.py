from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from leagues.models import Game, ImportBatch, Player, Upload
from tests.factories import PlayerFactory, PracticeGameFactory, UserFactory, doubles_season
from tests.leagues.exchange.importing import stored
from tests.leagues.exchange.spreadsheets.samples import NOTATION

pytestmark = pytest.mark.django_db

SHEET = "Date,Bowler,Score\n2026-09-08,Ann,150"
PAGE = "/import/"


def file(text):
    return SimpleUploadedFile("scores.csv", text.encode())


def upload(client, text, season="-"):
    return client.post(PAGE, {"action": "import", "season": season, "file": file(text)}, follow=True)


def press(client, page, action, fields=None):
    return client.post(page.request["PATH_INFO"], {"action": action, **(fields or {})}, follow=True)


@pytest.fixture
def season(secretary, client):
    client.force_login(secretary)
    return doubles_season(league__secretary=secretary)


@pytest.fixture
def bowler(client):
    player = PlayerFactory(name="Zed Ray", account=UserFactory())
    client.force_login(player.account)
    return player


def test_anyone_can_score_a_file_and_nothing_is_stored(client):
    page = client.post(PAGE, {"action": "score", "score-file": file(f"<b>Ann: {NOTATION}")})
    assert "&lt;b&gt;Ann" in page.text
    assert "<strong>190</strong>" in page.text
    page = client.post(PAGE, {"action": "score", "score-file": file("G1,G2\n150,161")})
    assert page.context["figures"] == [("Bowler", 2, 311, 155, 161)]
    assert "Row 2:" in client.post(PAGE, {"action": "score", "score-file": file(SHEET + "0")}).text
    upload(client, SHEET)
    assert (Upload.objects.count(), Player.objects.count()) == (0, 0)


def test_a_secretary_previews_imports_and_undoes(client, season):
    preview = upload(client, SHEET, season.slug)
    assert preview.context["plan"].added == 1
    assert not Game.objects.exists()
    assert "1 game added" in press(client, preview, "import").text
    assert stored(total=150) == [("Ann", 1, 150)]
    assert not Upload.objects.exists()
    assert "no longer waiting" in press(client, preview, "import").text
    assert "nothing new" in press(client, upload(client, SHEET, season.slug), "import").text
    client.post(reverse("undo_import", args=[ImportBatch.objects.get().pk]))
    assert not Game.objects.exists()


def test_a_secretary_reaches_only_their_own_seasons_and_players(client, season):
    other = doubles_season()
    outsider = other.registrations.first().player
    for destination in (other.slug, "-"):
        assert "season" in upload(client, SHEET, destination).context["form"].errors
    preview = upload(
        client, f"Date,Bowler,Score,Team,bowler_id\n2026-09-08,Sue,99,1,{outsider.uid}", season.slug
    )
    assert other.league.name not in preview.text
    assert (
        press(client, preview, "import", {preview.context["form"].names[0].field.name: outsider.pk})
        .context["form"]
        .errors
    )
    press(client, preview, "import")
    assert Game.objects.get(total=99).player.name == "Sue"
    assert not outsider.games.exists()


def test_others_cannot_reach_a_preview_or_an_import(client, season, secretary):
    press(client, upload(client, SHEET, season.slug), "import")
    preview = upload(client, SHEET, season.slug)
    season.league.secretaries.clear()
    assert press(client, preview, "import").status_code == 403
    assert client.post(reverse("undo_import", args=[ImportBatch.objects.get().pk])).status_code == 404
    client.force_login(UserFactory(administrator=True))
    assert "no longer waiting" in press(client, preview, "import").text


def test_a_bowler_imports_only_their_own_games(client, bowler):
    PlayerFactory(name="Ann")
    press(client, upload(client, "Date,Score\n2026-09-01,99"), "import")
    preview = upload(client, SHEET + "\n2026-09-08,zed ray,160")
    assert "Nothing is imported yet" in press(client, preview, "import").text
    question = preview.context["form"].names[0].field
    assert [value for value, _ in question.field.choices][:2] == ["", "skip"]
    press(client, preview, "import", {question.name: "skip"})
    assert stored() == [("Zed Ray", 1, 99), ("Zed Ray", 1, 160)]


def test_changes_to_the_reading_are_previewed_before_they_are_stored(client, bowler):
    preview = upload(client, "Date,Mine\n03/04/2026,150")
    assert "no column of scores" in preview.text
    assert "--column" not in preview.text
    fields = {"column-B": "score", "date_order": "dmy", "date": "2026-01-01"}
    assert "3 Apr 2026" in press(client, preview, "import", fields).text
    assert not Game.objects.exists()
    press(client, preview, "import", fields)
    assert stored(date="2026-04-03") == [("Zed Ray", 1, 150)]


def test_each_conflict_gets_its_own_answer(client, bowler):
    for number in (1, 2):
        PracticeGameFactory(player=bowler, number=number)
    preview = upload(client, "Date,G1,G2\n2026-09-08,151,152")
    first = preview.context["form"].conflicts[0].field.name
    press(client, preview, "import", {first: "replace", "other_conflicts": "keep"})
    assert [total for *_, total in stored()] == [151, 150]


def test_uploads_are_cleaned_up(client, bowler):
    for _ in range(7):
        preview = upload(client, SHEET)
    assert Upload.objects.count() == 5
    press(client, preview, "discard")
    assert Upload.objects.update(created_at=timezone.now() - timedelta(hours=25)) == 4
    upload(client, SHEET)
    assert Upload.objects.count() == 1


def test_limits(client, bowler):
    assert "limit is 20 MB" in upload(client, "a" * (21 << 20)).text
    assert "limit is 20,000" in upload(client, SHEET + "\n2026-09-08,Ann,150" * 20_000).text


@pytest.mark.parametrize("value", ["", "\0", "9" * 5000, "0001-01-01", "-1"])
def test_odd_values_are_answered(client, bowler, value):
    preview = upload(client, SHEET)
    for name in preview.context["form"].fields:
        assert press(client, preview, "update", {name: value}).status_code == 200
    assert client.get(PAGE, {"season": value}).status_code == 200
    for action in ("import", "score"):
        assert client.post(PAGE, {"action": action, "season": value, "file": value}).status_code == 200
    assert client.post(f"/import/{'9' * 30}/undo/").status_code == 404


def test_an_administrator_imports_anyones_practice(client):
    client.force_login(UserFactory(administrator=True))
    PlayerFactory(name="Ann")
    press(client, upload(client, SHEET + "\n2026-09-08,Ben,99"), "import")
    assert stored() == [("Ann", 1, 150), ("Ben", 1, 99)]
    assert Player.objects.count() == 2


def test_the_season_stays_chosen_after_an_import_and_after_undoing_it(client, season):
    imported = press(client, upload(client, SHEET, season.slug), "import")
    undone = client.post(reverse("undo_import", args=[ImportBatch.objects.get().pk]), follow=True)
    for page in (imported, undone):
        assert page.context["form"]["season"].value() == season.slug
        assert reverse("season_manage", args=[season.slug]) in page.text
