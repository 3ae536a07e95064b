import pytest

from leagues.core.queries.facts import load_facts
from leagues.core.services.lineups import ensure_lineups
from leagues.models import League, Match, Player, Registration
from leagues.nights.services.recaps import BowlerChange
from leagues.setup.services.rosters import NewSubstitute
from tests.factories import MatchFactory, TeamFactory, doubles_season
from tests.leagues.nights.paper import enter, match_of
from tests.sheets import SheetClient
from tests.site.tabs import Tab
from tests.writes import ASKED, preview_of


@pytest.fixture
def season(db):
    return doubles_season()


def ann():
    return Registration.objects.get(player__name="Ann").pk


SLIPS = {
    "a handicap of 198": lambda season, tab: tab("edit_bowler", season.slug, ann()).fill(
        entering_average="0"
    ),
    "gives Eve a handicap": lambda season, tab: tab("add_bowler", season.slug).fill(
        name="Eve", entering_average="0"
    ),
    "For no limit": lambda season, tab: tab("season_rules", season.slug).fill(handicap_max="0"),
    "two bowlers called BEN": lambda season, tab: tab("edit_bowler", season.slug, ann()).fill(name="BEN"),
    "two bowlers called Cat": lambda season, tab: tab(
        "admin:leagues_player_change", Player.objects.get(name="Ann").pk
    ).fill(name="Cat"),
    "two bowlers called Eve": lambda season, tab: (
        tab("paste_rosters", season.slug).submit(text="Hooks: Eve 150\nCurves: Eve 120").fill("add")
    ),
    "a second week that night": lambda season, tab: tab("edit_schedule", season.slug).fill(date="2026-09-08"),
}


@pytest.mark.parametrize("question", SLIPS)
def test_a_likely_slip_is_asked_about_and_then_allowed(season, tab, question):
    facts = load_facts(season)
    asked = SLIPS[question](season, tab).send()
    assert (question in asked.text, load_facts(season)) == (True, facts)
    assert not asked.submit().is_preview
    assert load_facts(season) != facts


def test_a_new_season_is_asked_about_a_maximum_of_nought_and_the_next_is_not(season, tab):
    creating = tab("season_create", season.league.slug)
    page = Tab(creating.client, f"{creating.address}?preset=singles")
    page.submit(name="Spring", handicap_max="0").submit()
    spring = League.objects.get().seasons.get(name="Spring")
    assert not tab("next_season", spring.slug).submit(name="Summer").is_preview


def test_a_namesake_whom_the_form_asked_about_is_not_asked_about_again(season, tab):
    assert "Ann is added" in tab("add_bowler", season.slug).submit(name="Ann", returning="new").text


@pytest.fixture
def busy_substitute(season):
    """Sam bowls for Pin Pals, and another match is to be bowled that night."""
    first = match_of(season)
    enter(first, [], bowler_change=BowlerChange(first.sides.first().pk, 1, [1, 2, 3], NewSubstitute("Sam")))
    other = MatchFactory(week=first.week, lane=3, teams=TeamFactory.create_batch(2, season=season))
    ensure_lineups(other)
    return Player.objects.get(name="Sam").pk, other


def test_a_substitute_in_two_lineups_on_a_recap(busy_substitute):
    sam, match = busy_substitute
    change = BowlerChange(match.sides.first().pk, 1, [1], sam)
    preview = preview_of(lambda actor: enter(match, [], bowler_change=change, actor=actor))
    assert (preview.doubts, preview.needs_reason) == (
        ["Sam would bowl for Pin Pals and Team 3 in week 1."],
        False,
    )


def test_a_captain_is_asked_too_and_sees_no_figures(busy_substitute):
    sam, match = busy_substitute
    captain = SheetClient.captain(match)
    asked = Tab(captain.client, captain.url("sheet_lineup", 1)).submit(who_1=sam)
    assert "Sam would bowl for Pin Pals and Team 3" in asked.text
    assert "is saved" in asked.submit().text


def test_a_substitute_may_bowl_a_make_up_of_the_same_week(busy_substitute):
    sam, match = busy_substitute
    Match.objects.filter(pk=match.pk).update(date="2026-09-10")
    assert enter(match, [], bowler_change=BowlerChange(match.sides.first().pk, 1, [1], sam), actor=ASKED)
