import pytest

from leagues.core.services.actors import COMMAND_LINE
from leagues.core.services.lineups import ensure_lineups
from leagues.errors import Refused
from leagues.lanes.queries.sheets import find_sheet
from leagues.lanes.services.lineups import Newcomer, set_lineup
from leagues.models import Player
from leagues.nights.services.recaps import BowlerChange
from leagues.rules.match.lineups import Place
from leagues.setup.services import rosters
from leagues.setup.services.rosters import NewSubstitute
from tests.factories import doubles_season
from tests.leagues.nights.paper import enter, match_of, player_named


@pytest.fixture
def match(db):
    match = match_of(doubles_season())
    ensure_lineups(match)
    return match


def at_the_lanes(match, substitute):
    side = match.sides.get(number=1)
    set_lineup(
        find_sheet(match.sheet.key),
        side=side,
        number=1,
        places=[Place(None), Place(player_named("Ben").pk)],
        newcomer=Newcomer(1, substitute),
        later_too=False,
        actor=COMMAND_LINE,
    )


def on_the_recap(match, substitute):
    enter(match, {}, bowler_change=BowlerChange(match.sides.get(number=1).pk, 1, [1], substitute))


either_way = pytest.mark.parametrize("add", [at_the_lanes, on_the_recap])


@either_way
def test_a_substitute_is_registered_and_logged_and_only_a_captains_needs_confirming(match, add):
    add(match, NewSubstitute("Sam", 140))
    season = match.week.season
    sam = season.registrations.get(team=None)
    assert (sam.player.name, sam.entering_average) == ("Sam", 140)
    assert sam.needs_confirming == (add is at_the_lanes)
    assert season.changes.get().summary.startswith("Added Sam to the substitutes; ")


@either_way
def test_a_full_season_takes_no_substitute(match, add, monkeypatch):
    monkeypatch.setattr(rosters, "MAX_BOWLERS", 4)
    with pytest.raises(Refused, match="at most 4 bowlers"):
        add(match, NewSubstitute("Sam"))
    assert Player.objects.count() == 4


@either_way
def test_a_name_already_in_the_season_does_not_make_a_second_bowler(match, add):
    with pytest.raises(Refused, match="ann is already in this season"):
        add(match, NewSubstitute("ann"))
    assert Player.objects.count() == 4
