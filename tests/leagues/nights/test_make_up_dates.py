"""A match's own date is asked for when it is needed, and outlives changes to the schedule."""

from datetime import timedelta

import pytest

from leagues.core.queries.replays import season_result
from leagues.core.services.actors import COMMAND_LINE
from leagues.core.services.lineups import ensure_lineups
from leagues.errors import Refused
from leagues.models import Game
from leagues.nights.services import closing
from leagues.nights.services.game_corrections import correct_game
from leagues.nights.services.match_changes import set_date
from leagues.nights.services.recaps import mark_of
from leagues.setup.services import pairings, schedule
from tests.factories import FIRST_NIGHT, doubles_season
from tests.leagues.exchange.importing import proposed
from tests.leagues.nights.paper import NIGHT, boxes_of, enter, grid_fields, grid_url, match_of, texts_of
from tests.writes import ASKED, preview_of

pytestmark = pytest.mark.django_db


def day(number):
    return FIRST_NIGHT + timedelta(number)


def put_off(season, week=1, *, date=None, postponed=False):
    set_date(match_id=match_of(season, week).pk, date=date, postponed=postponed, actor=COMMAND_LINE)
    return match_of(season, week)


def handicaps(season, week):
    [match] = season_result(season).weeks[week].matches
    return [side.games[0].handicap for side in match.sides]


@pytest.mark.parametrize(("bowled_on", "stored"), [(day(10), day(10)), (day(0), None)])
def test_paper_for_a_postponed_match_is_asked_when_it_was_bowled(client, secretary, bowled_on, stored):
    season = doubles_season(weeks=2, league__secretary=secretary, rules={"entering_average_games": 3})
    match = put_off(season, postponed=True)
    enter(match_of(season, 2), NIGHT[:3])
    before = handicaps(season, 2)
    client.force_login(secretary)
    asked = client.post(grid_url(match), grid_fields(match, ["250"] * 12))
    assert "Say when this match was bowled" in asked.text
    assert (asked.text.count('value="250"'), set(texts_of(match))) == (12, {""})

    client.post(grid_url(match), grid_fields(match, ["250"] * 12) | {"bowled_on": bowled_on})
    match.refresh_from_db()
    assert (match.date, match.is_postponed, set(texts_of(match))) == (stored, False, {"250"})
    assert (handicaps(season, 2) == before) is bool(stored)


def test_no_other_way_in_gives_a_postponed_match_a_score_without_a_date():
    season = doubles_season()
    match = put_off(season, postponed=True)
    ensure_lineups(match)
    box = next(iter(boxes_of(match).values()))
    with pytest.raises(Refused, match="postponed and has no date"):
        correct_game(game=box.game, typed="150", seen=mark_of(box.stored), actor=COMMAND_LINE)
    [fault] = proposed("Week,Bowler,Game,Score\n1,Ann,1,150\n", season).plan.faults
    assert "postponed and has no date" in fault.message
    assert not Game.objects.exclude(total=None).exists()


def test_a_game_from_before_the_postponement_is_corrected_with_no_date():
    season = doubles_season()
    enter(match_of(season), ["150"])
    enter(put_off(season, postponed=True), ["151"])
    assert texts_of(match_of(season))[0] == "151"


def test_a_make_up_date_opens_a_match_that_was_closed_without_its_scores():
    season = doubles_season()
    closing.close_week(week=season.weeks.get(), unfinished="close", actor=COMMAND_LINE)
    assert season_result(season).is_complete
    put_off(season, date=day(3))
    assert not season_result(season).is_complete


def call_off(season, actor):
    schedule.call_off_night(week=season.weeks.get(number=1), actor=actor)


def move_by(days):
    return lambda season, actor: schedule.update_week(
        week=season.weeks.get(number=1),
        date=day(days),
        move_later=True,
        is_position_round=False,
        restarts=False,
        actor=actor,
    )


def remake(season, actor, weeks=3):
    plan = schedule.SchedulePlan(first_date=day(7), weeks=weeks)
    schedule.generate_schedule(season=season, plan=plan, actor=actor)


@pytest.mark.parametrize(
    ("change", "date", "follows_to"),
    [
        (call_off, day(9), day(16)),
        (move_by(7), day(9), day(16)),
        (remake, day(9), day(16)),
        (move_by(-7), day(5), day(-2)),
        (call_off, day(30), day(30)),
        (remake, day(30), day(30)),
    ],
)
def test_a_date_stays_on_its_side_of_a_week_that_moves(change, date, follows_to):
    season = doubles_season(weeks=3)
    put_off(season, 2, date=date)
    [question] = preview_of(lambda actor: change(season, actor)).doubts
    assert "week 2" in question
    assert f"{follows_to.day} {follows_to:%b}" in question
    change(season, COMMAND_LINE)
    assert match_of(season, 2).date == follows_to


def test_a_make_up_on_a_night_that_is_called_off_moves_with_it():
    season = doubles_season(weeks=2)
    put_off(season, date=day(7))
    schedule.call_off_night(week=season.weeks.get(number=2), actor=COMMAND_LINE)
    assert match_of(season).date == day(14)


def test_a_pre_bowl_that_was_bowled_keeps_its_date():
    season = doubles_season(weeks=2)
    enter(put_off(season, 2, date=day(-1)))
    call_off(season, ASKED)
    assert match_of(season, 2).date == day(-1)


@pytest.mark.parametrize(
    "drop",
    [
        lambda season, actor: remake(season, actor, weeks=2),
        lambda season, actor: schedule.remove_week(week=season.weeks.last(), actor=actor),
        lambda season, actor: pairings.set_pairings(week=season.weeks.last(), fixtures=[], actor=actor),
    ],
)
def test_a_match_with_a_date_is_not_dropped_unasked(drop):
    season = doubles_season(weeks=3)
    put_off(season, 3, date=day(16))
    [question] = preview_of(lambda actor: drop(season, actor)).doubts
    assert (
        question == "Pin Pals v Alley Cats, week 3, leaves the schedule, and so does its date, 24 Sep 2026."
    )
