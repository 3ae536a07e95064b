"""Winnings that have been paid are settled, even while their week is open."""

from functools import partial

import pytest

from leagues.core.services.actors import COMMAND_LINE
from leagues.nights.services.closing import close_week, reopen_week
from leagues.nights.services.reverting import revert
from leagues.pots.services.league_night import LeagueNight
from leagues.pots.services.paying import settle_part
from leagues.pots.services.sold_pots import cancel_sold_pot
from leagues.rules.match.record import GameRecord
from leagues.setup.services.players import merge_players
from scoring import Roll
from tests.books import start_books
from tests.captains import CaptainClient, bowl_tonight
from tests.factories import PlayerFactory, UserFactory
from tests.leagues.nights.paper import enter, match_of, player_named
from tests.leagues.pots.cash_box import (
    GAME_ONE,
    SCORES,
    books,
    figures,
    ids,
    pay_all,
    pay_page,
    run_night,
    take_all_fees,
    tap,
    with_pots,
)
from tests.pots import offer, terms
from tests.sheets import SheetClient, message
from tests.writes import ASKED, acting, preview_of, store_records


@pytest.fixture
def season(secretary):
    return bowl_tonight(with_pots(league__secretary=secretary, rules={"entering_average_games": 3}))


def winnings_in(preview):
    return [str(change) for each in preview.consequences.values() for change in each.winnings]


def correcting(season, texts, week=1):
    return lambda actor: enter(match_of(season, week), texts, actor=actor)


def test_before_paying_an_open_week_is_put_right_freely_and_a_closed_one_says_whose_winnings_move(season):
    correcting(run_night(season), {0: "180"})(ASKED)
    close_week(week=season.weeks.first(), actor=ASKED)
    assert winnings_in(preview_of(correcting(season, {0: "200"}))) == [
        "Ann, winnings, week 1: $0.00 → $15.00",
        "Dev, winnings, week 1: $27.00 → $12.00",
    ]


def test_after_paying_it_needs_a_reason_and_the_pay_list_settles_it(season, secretary, client):
    correct = correcting(pay_all(run_night(season)), {0: "180"})
    preview = preview_of(correct)
    assert preview.needs_reason
    assert winnings_in(preview) == [
        "Ann, winnings, week 1: $15.00 → $0.00",
        "Ann, what was paid for week 1: right → $15.00 overpaid",
        "Dev, winnings, week 1: $12.00 → $27.00",
        "Dev, what was paid for week 1: right → $15.00 underpaid",
    ]
    assert figures(season, "mispaid") == [0] * 4
    correct(COMMAND_LINE)
    [dev] = ids("Dev")
    settle_part(season=season, week=1, player=dev, amount=500, is_taken=False, shown=1500, actor=COMMAND_LINE)
    client.force_login(secretary)
    page = pay_page(client, season)
    assert "Ann was overpaid by $15.00. Dev was underpaid by $10.00." in page.text
    assert "was underpaid" not in page.submit(tap("Ann", -1500)).submit(tap("Dev", 1000)).text
    assert (figures(season), books(season).cash) == ([0] * 4, 1300)


def test_reverting_the_correction_puts_them_right_again(season):
    correcting(pay_all(run_night(season)), {0: "180"})(COMMAND_LINE)
    taking_back = partial(revert, change=season.changes.latest("pk"))
    told = winnings_in(preview_of(lambda actor: taking_back(actor=actor)))
    assert "Ann, what was paid for week 1: $15.00 overpaid → right" in told
    taking_back(actor=COMMAND_LINE)
    assert figures(season) == figures(season, "mispaid") == [0] * 4


def test_an_earlier_weeks_score_moves_a_later_nights_winnings_through_the_handicap(season):
    enter(match_of(season), ["150"] * 12)
    take_all_fees(run_night(season, 2, ["150"] * 12), 2)  # All four are level.
    pay_all(season, 2)
    told = winnings_in(preview_of(correcting(season, {0: "140"})))
    assert "Ann, what was paid for week 2: right → $9.00 underpaid" in told
    assert "Ben, what was paid for week 2: right → $3.00 overpaid" in told


def test_the_lanes_cannot_move_what_is_paid_but_go_on_scoring(season):
    enter(match_of(run_night(season, scores=None)), {index: SCORES[index] for index in (3, 6, 9)})
    sheet = SheetClient.captain(match_of(season))
    store_records({sheet.game(): GameRecord(*ids("Ann"), rolls=(Roll(10),) * 11)})
    sheet.bowl("X")
    pay_all(season)
    assert "results that are settled" in message(sheet.send("undo"))
    captain = CaptainClient(match_of(season))
    assert captain.type("Ann", 2, "100") == 200
    assert captain.type("Ann", 2, "101") == 200
    assert captain.type("Ben", 1, "300") != 200
    assert figures(season, "winnings") == [1500, 0, 0, 0]


def test_results_that_were_waiting_arrive_with_no_preview_after_others_are_paid(season):
    take_all_fees(run_night(season, scores=GAME_ONE))
    enter(match_of(pay_all(season)), SCORES[:-1], actor=ASKED)
    close_week(week=season.weeks.first(), actor=ASKED, unfinished="close")
    assert (figures(season), figures(season, "mispaid")) == ([1200, 0, 0, 0], [0] * 4)


def test_a_slip_in_a_pot_that_is_not_paid_yet_can_still_be_put_right(season):
    take_all_fees(run_night(season, scores=GAME_ONE))
    enter(match_of(pay_all(season)), SCORES)
    correcting(season, {11: "150"})(ASKED)  # The series goes to Ann, who has been paid for game 1.
    assert (figures(season), figures(season, "mispaid")) == ([1200, 0, 0, 0], [0] * 4)
    correcting(season, {11: ""})(ASKED)
    assert figures(season, "winnings") == [1500, 0, 0, 0]


def test_winnings_that_only_met_fees_are_paid_too(season):
    offer(season, terms("high", 500, (500,), games=(1,)))
    pay_all(run_night(season))
    assert {line.kind for line in books(season).lines} == {"payment"}
    told = winnings_in(preview_of(correcting(season, {0: "180"})))
    assert "Ann, what was paid for week 1: right → $5.00 overpaid" in told


def test_a_late_bowler_catches_up_after_the_pot_is_paid(season):
    take_all_fees(run_night(season, scores=GAME_ONE | {3: "a"}))
    captain = CaptainClient(match_of(pay_all(season)))
    assert preview_of(correcting(season, {3: "250"})).needs_reason
    assert captain.type("Ben", 1, "250") == 200
    assert (figures(season), figures(season, "overpaid")) == ([-1500, 1500, 0, 0], [1500, 0, 0, 0])


def test_a_week_that_closed_with_a_game_missing_reopens_and_closes_freely(season):
    week = run_night(season, scores=SCORES[:-1]).weeks.first()
    close_week(week=week, actor=ASKED, unfinished="close")
    pay_all(season)
    reopen_week(week=week, actor=ASKED)
    close_week(week=week, actor=ASKED, unfinished="close")
    assert figures(season) == figures(season, "mispaid") == [0] * 4


def test_cancelling_a_paid_pot_says_who_was_overpaid_and_nothing_of_the_dues(season):
    pay_all(run_night(start_books(season)))
    cancel = partial(cancel_sold_pot, LeagueNight(season, 1), key="first")
    [follows] = preview_of(lambda actor: cancel(actor=actor)).consequences.values()
    assert list(map(str, follows)) == [
        "Ann, winnings, week 1: $15.00 → $0.00",
        "Ann, what was paid for week 1: right → $10.00 overpaid",
    ]
    cancel(actor=COMMAND_LINE)
    assert (figures(season), figures(season, "overpaid")) == ([-1000, 500, 500, 500], [1000, 0, 0, 0])


def test_merging_a_winner_into_another_record_moves_no_winnings(season):
    admin = acting(UserFactory(administrator=True))
    pay_all(run_night(season))
    merge_players(keep=PlayerFactory(name="Annie"), duplicates=[player_named("Ann")], actor=admin)
    assert [account.due for account in books(season).accounts.values()] == [0] * 4
    assert len(books(season).lines) == 4
