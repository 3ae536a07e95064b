import pytest
from django.urls import reverse

from leagues.models import League, Season
from tests.factories import doubles_season
from tests.leagues.standings.history import bowl
from tests.seasons import generated_season

pytestmark = pytest.mark.django_db


def stats(client, season, **query):
    return client.get(reverse("season_stats", args=[season.slug], query=query))


def history(client, league):
    return client.get(reverse("league_history", args=[league.slug]))


def listed(response, title):
    return {
        category.terms: [(mark.holder, mark.figure) for mark in marks]
        for category, marks in response.context["marks"].items()
        if category.title == title
    }


@pytest.fixture
def season():
    """Alley Cats win the first week 4-0 and lose the second by more pins."""
    season = doubles_season(weeks=3, award_minimum_games=6)
    bowl(season, 1, Cat=[200, 200, 200], Ben=["absent", 170, 170])
    bowl(season, 2, Ann=[250, 250, 251])
    return season


def test_the_race_and_head_to_head(client, season):
    context = stats(client, season, team=2).context

    assert {team.name: row for team, row in context["places"].items()} == {
        "Pin Pals": [2, 1],
        "Alley Cats": [1, 2],
    }
    assert context["followed"].name == "Alley Cats"
    assert context["chart"].lines[-1].path == "0.0,0.0 100.0,100.0"
    [rivalry] = context["rivalries"]
    assert (rivalry.opponent.name, rivalry.won, rivalry.lost, rivalry.points_for) == ("Pin Pals", 1, 1, 4)


def test_leaders_need_enough_games_for_an_average(client, season):
    response = stats(client, season)

    assert listed(response, "High average") == {"": [("Ann", "200.16"), ("Cat", "180.00"), ("Dev", "180.00")]}
    assert listed(response, "High series")["3 games"][0] == ("Ann", "751")
    assert listed(response, "High game with handicap")[""][0] == ("Ann", "314")


def test_a_large_league_colours_its_leaders_and_the_team_followed(client):
    season = generated_season(teams=13, size=1, weeks=2)
    last = list(stats(client, season).context["places"])[-1]
    context = stats(client, season, team=last.number).context

    assert [style for style, _, _ in context["legend"]] == ["series-2", "series-3", "series-4", "series-1"]
    assert len(context["chart"].lines) == 13


@pytest.mark.parametrize("team", ["", "\0", "9" * 5000, "-1"])
def test_an_unknown_team_follows_the_leader(client, season, team):
    assert stats(client, season, team=team).context["followed"].name == "Pin Pals"


def test_pages_with_no_results_say_so_and_private_ones_do_not_exist(client):
    season = doubles_season()
    assert "after the first night" in stats(client, season).text
    assert "once this league has bowled" in history(client, season.league).text
    League.objects.update(is_public=False)
    assert (stats(client, season).status_code, history(client, season.league).status_code) == (404, 404)


def test_a_leader_becomes_champion_when_the_season_is_over(client, season):
    assert "Leading so far" in history(client, season.league).text
    bowl(season, 3, Dev=[300, 300, 300])
    response = history(client, season.league)

    assert "Leading so far" not in response.text
    assert "<b>Alley Cats</b>" in response.text


def test_each_segment_has_its_winner(client):
    season = doubles_season(weeks=2)
    season.weeks.filter(number=2).update(segment=2)
    bowl(season, 1, Cat=[200] * 3)
    bowl(season, 2, Ann=[250] * 3)

    text = history(client, season.league).text
    assert "First half: Alley Cats" in " ".join(text.split())
    assert "Second half: Pin Pals" in " ".join(text.split())


def test_records_span_seasons_but_not_ways_of_scoring(client, season, django_assert_num_queries):
    bowl(doubles_season(league=season.league, name="Next"), Dev=[279, 100, 100])
    bowl(doubles_season(league=season.league, rules={"scoring": "no-tap-9"}), Ben=[300, 100, 100])
    Season.objects.update(is_archived=True)
    response = history(client, season.league)

    games = listed(response, "High game")
    assert games[""][:3] == [("Dev", "279"), ("Ann", "251"), ("Cat", "200")]
    assert games["9-pin no-tap"][0] == ("Ben", "300")
    assert not listed(response, "High game with handicap")
    with django_assert_num_queries(3):
        history(client, season.league)
