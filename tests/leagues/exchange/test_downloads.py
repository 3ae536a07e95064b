import json
import re

import pytest
from django.urls import reverse

from leagues.models import League
from tests.factories import PracticeGameFactory, UserFactory
from tests.leagues.exchange.spreadsheets.samples import read
from tests.seasons import generated_season

pytestmark = pytest.mark.django_db


def test_a_seasons_files_are_for_whoever_may_read_it(client):
    season = generated_season()
    page = reverse("season_downloads", args=[season.slug])
    links = re.findall(rf'href="({page}[^"]+)"', client.get(page).text)
    files = {link.removeprefix(page): client.get(link).getvalue() for link in links}
    assert files["standings.csv"].startswith(b"\xef\xbb\xbfplace,")
    assert len(json.loads(files["standings.json"])["teams"]) == 4
    assert json.loads(files["season.json"])["slug"] == season.slug
    for name in ("scores.csv", "scores.xlsx"):
        assert len(read(files[name]).games) == season.games.filter(status="bowled").count()
    League.objects.update(is_public=False)
    assert {client.get(link).status_code for link in (page, *links)} == {404}


def test_a_bowler_downloads_only_their_own_games(client):
    own = PracticeGameFactory(player__account=UserFactory()).player
    PracticeGameFactory()
    address = reverse("own_scores", args=["csv"])
    assert client.get(address).status_code == 302
    client.force_login(own.account)
    assert [game.person.uid for game in read(client.get(address).getvalue()).games] == [own.uid]
