import re

import pytest
from django.test import Client
from django.urls import reverse

from leagues.core.services.actors import COMMAND_LINE
from leagues.core.services.links import bowler_links, team_links
from leagues.core.services.outdating import touch_season
from leagues.models import Player
from leagues.setup.services.seasons import start_next_season
from tests.caches import query_counts
from tests.captains import bowl_tonight
from tests.factories import UserFactory, WeekFactory, doubles_season
from tests.leagues.nights.paper import enter, match_of, player_named
from tests.playoffs import seeded_season
from tests.sheets import page_text

pytestmark = pytest.mark.django_db


@pytest.fixture
def season(secretary):
    season = bowl_tonight(doubles_season(weeks=3, league__secretary=secretary), week=2)
    enter(match_of(season), ["180"] * 6 + ["150"] * 6)
    return season


def text_of(client, name, season, **query):
    return page_text(client.get(reverse(name, args=[season.slug]), query))


def test_a_search_finds_bowlers_and_teams(client, season):
    Player.objects.filter(name="Ann").update(name="Åsa O’Neill")
    touch_season(season.pk)
    found = text_of(client, "season_bowlers", season, q="asa o'n")
    assert ("Åsa O’Neill" in found, "Ben" in found) == (True, False)
    assert "Alley Cats 2nd of 2 0 won, 4 lost" in text_of(client, "season_bowlers", season, q="CATS")
    assert "has that in its name" in text_of(client, "season_bowlers", season, q="<b>\0")
    assert "Ben" in text_of(client, "season_bowlers", season, q=" ")
    assert "Ben" not in text_of(client, "standings", season)


@pytest.mark.parametrize("way", ["this is me", "a merged me", "account", "team link", "own link"])
def test_the_standings_lead_with_my_team_for_me_alone(client, season, way):
    team, url = season.teams.get(name="Alley Cats"), reverse("standings", args=[season.slug])
    me = team.roster.first().player
    if way == "account":
        me.account = UserFactory()
        me.save()
        client.force_login(me.account)
    elif way.endswith("link"):
        link = team_links([team])[team] if way == "team link" else bowler_links(season.league, [me])[me]
        client.get(reverse("open_link", args=[link.secret]))
    else:
        client.cookies["me"] = (me if way == "this is me" else Player.objects.create(merged_into=me)).pk
    page = client.get(url)
    assert "Alley Cats Your team 2nd of 2" in page_text(page)
    assert ("This is me" in text_of(client, "season_bowlers", season)) == (way == "team link")
    assert ("season average 150 in 3 games" in page_text(page)) == (way != "team link")
    assert re.findall(r'(?s)<tr class="own">.*?/teams/(\d+)/', page.text) == [str(team.number)]
    assert not re.search('Your team|class="own"', Client().get(url).text)


def test_a_stranger_reads_the_standings_with_two_queries(client, season):
    assert query_counts(lambda: client.get(reverse("standings", args=[season.slug]))).warm == 2


def test_a_column_of_zeros_is_left_out(client):
    season = doubles_season(weeks=1, rules={"handicap_percent": 0})
    assert "Won Lost Win % 1" in text_of(client, "standings", season)
    assert "Games" not in text_of(client, "season_bowlers", season)
    enter(match_of(season))
    assert "Won Lost Win % Scratch pins High game" in text_of(client, "standings", season)
    assert "Games Pins Season average High game" in text_of(client, "season_bowlers", season)


def test_matches_won_show_where_they_break_ties(client):
    season = doubles_season(weeks=1, rules={"handicap_percent": 0, "tie_breaks": ["matches_won"]})
    enter(match_of(season), ["180"] * 6 + ["150"] * 6)
    assert re.search("Win % Matches won Scratch .* 4 0 100.0 1 1,080", text_of(client, "standings", season))


def test_halves_have_one_name_and_the_first_has_one_table(client, season):
    season.weeks.filter(number=3).update(segment=2)
    touch_season(season.pk)
    standings, schedule = (text_of(client, name, season) for name in ("standings", "schedule"))
    assert ("First half and year to date" in standings, standings.count("Alley Cats")) == (True, 1)
    assert (schedule.count("First half"), schedule.count("Second half")) == (2, 1)
    assert "segment" not in (standings + schedule + text_of(client, "our_rules", season)).lower()


def test_a_roll_off_labels_its_seeds(client):
    assert re.search(r"Seed 1 .* Seed 4 ", text_of(client, "playoffs_tv", seeded_season("roll-off")))


def test_a_secretarys_home_page_leads_with_tonight(client, season, secretary):
    overdue = doubles_season(league__secretary=secretary, league__name="A league")
    overdue.weeks.update(date="2001-01-01")
    assert "Go to week" not in page_text(client.get("/"))
    client.force_login(secretary)
    text = page_text(client.get("/"))
    assert text.index("Week 2 of 3 · Tonight") < text.index("A league") < text.index("Who’s bowling?")


@pytest.mark.parametrize("is_scheduled", [False, True])
def test_starting_the_next_season_early_takes_nothing_over(client, season, secretary, is_scheduled):
    later = start_next_season(season=season, name="Next year", with_substitutes=True, actor=COMMAND_LINE)
    if is_scheduled:
        WeekFactory(season=later, date="2999-01-01")
    client.cookies["me"] = player_named("Ann").pk
    client.force_login(secretary)
    for url in ("/", reverse("league_list"), reverse("league", args=[season.league.slug])):
        assert re.findall(r'"/seasons/([^/]+)/', client.get(url).text)[0] == season.slug
    assert later.slug not in client.get("/").text


def test_a_roster_says_which_average_it_shows(client, season, secretary):
    ann = season.registrations.filter(player__name="Ann")
    ann.update(entering_average=None, carried_pins=1500, carried_games=9)
    client.force_login(secretary)
    text = page_text(client.get(reverse("edit_team", args=[season.slug, ann.get().team_id])))
    assert re.search(r"Ann carried in 166 .* entering \d+", text)
