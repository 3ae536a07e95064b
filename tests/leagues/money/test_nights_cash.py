"""A payment that is taken on a night belongs to its week."""

from datetime import timedelta

import pytest

from leagues.core.services.actors import COMMAND_LINE
from leagues.setup.services import schedule
from tests.books import books_now, document_of, enter_line, store
from tests.factories import FIRST_NIGHT
from tests.leagues.nights.paper import player_named


def week_of(season, number):
    return season.weeks.get(number=number)


def move(season):
    date = FIRST_NIGHT + timedelta(8)
    options = {"move_later": False, "is_position_round": False, "restarts": False}
    schedule.update_week(week=week_of(season, 2), date=date, **options, actor=COMMAND_LINE)


def call_off(season):
    schedule.call_off_night(week=week_of(season, 2), actor=COMMAND_LINE)


def remake(season):
    plan = schedule.SchedulePlan(first_date=FIRST_NIGHT + timedelta(14), weeks=4)
    schedule.generate_schedule(season=season, plan=plan, actor=COMMAND_LINE)


def insert(season):
    date = FIRST_NIGHT + timedelta(3)
    schedule.add_week(season=season, date=date, is_position_round=False, actor=COMMAND_LINE)


@pytest.mark.parametrize(("change", "week"), [(move, 2), (call_off, 2), (remake, 2), (insert, 3)])
def test_a_nights_cash_and_undo_follow_its_week(season, page, change, week):
    page("collect_team", 2, 1).submit("tapped")
    change(season)
    copy = store(document_of(season) | {"slug": "copy"})
    assert books_now(copy).money.ledger == books_now(season).money.ledger
    assert "Cash to count $80.00" in page("collect", week).text
    page("collect_team", week, 1).submit("undo")
    assert "Cash to count $40.00" in page("collect", week).text


def test_a_removed_weeks_cash_is_not_counted_on_the_night_that_takes_its_number(season, page):
    page("collect_team", 2, 1).submit("tapped")
    schedule.remove_week(week=week_of(season, 2), actor=COMMAND_LINE)
    assert [line.week for line in books_now(season).money.ledger] == [None, None]


def test_a_line_that_names_no_week_belongs_to_the_week_of_its_date(season):
    for days in (7, 8, 21):
        enter_line(season, "payment", 500, player_named("Ann").pk, date=FIRST_NIGHT + timedelta(days))
    date = FIRST_NIGHT + timedelta(21)
    schedule.add_week(season=season, date=date, is_position_round=False, actor=COMMAND_LINE)
    document = document_of(season) | {"slug": "copy"}
    for line in document["money"]["ledger"]:
        line.pop("week", None)
    for each in (season, store(document)):
        assert [line.week for line in books_now(each).money.ledger] == [2, None, 4]
