"""An absence that was only foretold decides no match, undoes no result and misplaces no score."""

import pytest

from leagues.core.queries.absences import as_expected
from leagues.core.queries.replays import season_result
from leagues.core.services.lineups import ensure_lineups
from leagues.nights.services.match_changes import set_forfeit
from leagues.nights.services.recaps import review_recap, save_recap
from leagues.setup.services import rosters
from leagues.setup.services.schedule import call_off_night
from tests.captains import bowl_tonight
from tests.leagues.exchange.importing import imported
from tests.leagues.nights.paper import enter, points_of, typing
from tests.leagues.people.absent import ACTOR, Club

pytestmark = pytest.mark.django_db


def tonight(**rules):
    club = Club(rules={"games_per_night": 1, **rules})
    bowl_tonight(club.season)
    club.dates = dict(club.season.weeks.values_list("number", "date"))
    return club


def sheet(*rows):
    return "Week,Team,Bowler,Score\n" + "".join(f"1,{row}\n" for row in rows)


@pytest.mark.parametrize("is_stored", [False, True])
def test_everyone_out_on_the_day_is_no_double_forfeit_and_the_night_can_be_called_off(is_stored):
    club = tonight()
    if is_stored:
        ensure_lineups(club.match())
    for name in ("Ann", "Ben", "Cat", "Dev"):
        club.out(name)
    ensure_lineups(club.match())
    assert not season_result(club.season).weeks[1].begun
    call_off_night(week=club.match().week, actor=ACTOR)
    assert (club.lineup(), club.lineup(side=2)) == (["Ann", "Ben"], ["Cat", "Dev"])


def test_the_books_keep_the_points_that_were_awarded_against_a_forfeit():
    club = tonight(unopposed="award")
    club.out()
    set_forfeit(side_id=club.match().sides.last().pk, forfeit=True, actor=ACTOR)
    result = season_result(club.season)
    assert result.standings()[0].won == 2
    assert as_expected(club.season, result).standings() == result.standings()


def test_a_change_of_roster_leaves_a_match_that_a_team_was_out_for():
    club = tonight(team_size=1, unopposed="award")
    club.out()
    enter(club.match(), ["a", "150"])
    rosters.move_up(registration=club.registration("Ben"), actor=ACTOR.because("Ben bowls from now on"))
    assert (club.lineup(), points_of(club.match())) == (["Ann absent"], [0, 2])


@pytest.mark.parametrize("rows", [["1,Ann,absent"], []])
def test_an_import_finishes_a_match_that_a_team_was_out_for(rows):
    club = tonight(team_size=1, unopposed="award")
    club.out()
    imported(sheet(*rows, "2,Cat,150"), club.season)
    assert points_of(club.match()) == [0, 2]


def test_an_import_gives_a_bowler_who_came_after_all_their_own_position():
    club = tonight()
    club.out("Ann", covered_by="Sue")
    club.out("Ben", covered_by="Tom")
    imported(sheet("1,Ben,200", "1,Ann,120"), club.season)
    assert club.lineup() == ["Ann", "Ben"]


def test_an_imported_absence_that_a_substitute_covered_takes_no_other_position():
    club = tonight(team_size=3)
    club.out(covered_by="Sue")
    imported(sheet("1,Ann,absent", "1,Sue,130", "1,Ben,200"), club.season)
    assert club.lineup() == ["Sue for Ann", "Ben", "Vacant"]


@pytest.mark.parametrize("is_stored", [False, True])
def test_a_recap_that_was_open_gives_nobody_the_score_of_the_bowler_they_replaced(is_stored):
    club = tonight()
    if is_stored:
        ensure_lineups(club.match())
    typed = typing(club.match(), ["150", "160"])
    club.out(covered_by="Sue")
    assert "Sue" in review_recap(club.match(), typed)[min(typed)].question
    save_recap(match=club.match(), typed=typed, actor=ACTOR)
    assert list(club.season.games.exclude(total=None).values_list("player__name", "total")) == [("Ben", 160)]
