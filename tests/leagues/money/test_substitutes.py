"""Who owes for a substitute, and who counts as one."""

import pytest

from leagues.core.services.actors import COMMAND_LINE
from leagues.core.services.lineups import ensure_lineups
from leagues.lanes.queries.sheets import find_sheet
from leagues.lanes.services.lineups import set_lineup
from leagues.nights.services.match_changes import set_forfeit
from leagues.nights.services.recaps import BowlerChange
from leagues.nights.services.reverting import revert
from leagues.rules.match.lineups import Place
from leagues.setup.services import rosters
from tests.books import books_now, document_of, store
from tests.factories import RegistrationFactory
from tests.leagues.exchange.importing import imported
from tests.leagues.nights.paper import enter, match_of, player_named


def on_the_recap(match, names):
    for position, name in enumerate(names, 1):
        change = BowlerChange(match.sides.first().pk, position, [1, 2, 3], player_named(name).pk)
        enter(match, [], bowler_change=change)


def at_the_lanes(match, names):
    ensure_lineups(match)
    places = [Place(player_named(name).pk) for name in names]
    options = {"side": match.sides.first(), "places": places, "later_too": True, "actor": COMMAND_LINE}
    set_lineup(find_sheet(match.sheet.key), number=1, **options)


def in_a_spreadsheet(match, names):
    rows = (f"{match.week.date},Pin Pals,{at},{name},150,150,150\n" for at, name in enumerate(names, 1))
    imported("Date,Team,Position,Bowler,Game 1,Game 2,Game 3\n" + "".join(rows), match.week.season)


each_way = pytest.mark.parametrize("put_in", [on_the_recap, at_the_lanes, in_a_spreadsheet])


def owing_for(season, week):
    books = books_now(season, week)
    return [books.accounts[fee.player].bowler.name for fee in books.fees if fee.week == week][:2]


def join(season, name):
    values = {"team": season.teams.first()}
    rosters.add_bowler(season=season, player=None, name=name, values=values, actor=COMMAND_LINE)


@each_way
def test_a_substitute_is_owed_for_by_the_regular_whom_they_replaced(season, put_in):
    join(season, "Spare")
    RegistrationFactory(season=season, player__name="Sub")
    put_in(match_of(season, 2), ["Spare", "Sub"])
    assert owing_for(season, 2) == owing_for(store(document_of(season) | {"slug": "copy"}), 2)
    assert owing_for(season, 2) == ["Spare", "Ben"]


def test_reverting_a_change_of_lineup_puts_back_whom_a_substitute_replaced(season):
    join(season, "Spare")
    RegistrationFactory(season=season, player__name="Sub")
    on_the_recap(match_of(season, 2), ["Spare", "Sub"])
    on_the_recap(match_of(season, 2), ["Ben"])
    assert owing_for(season, 2) == ["Ben", "Ann"]
    revert(change=season.changes.first(), actor=COMMAND_LINE)
    assert owing_for(season, 2) == ["Spare", "Ben"]


@each_way
def test_correcting_an_old_lineup_leaves_a_later_joiner_a_substitute(season, put_in):
    enter(match_of(season, 3))
    join(season, "Eve")
    put_in(match_of(season, 2), ["Ann", "Eve"])
    assert season.games.get(player__name="Eve", number=1).is_substitute
    assert owing_for(season, 2) == ["Ann", "Ben"]


def test_an_old_match_starts_with_the_roster_that_it_had(season):
    side = match_of(season, 2).sides.first()
    set_forfeit(side_id=side.pk, forfeit=True, actor=COMMAND_LINE)
    join(season, "Eve")
    rosters.move_up(registration=season.registrations.get(player__name="Eve"), actor=COMMAND_LINE)
    set_forfeit(side_id=side.pk, forfeit=False, actor=COMMAND_LINE)
    enter(match_of(season, 2))
    assert owing_for(season, 2) == ["Ann", "Ben"]
