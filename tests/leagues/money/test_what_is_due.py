import re
from contextlib import suppress
from datetime import timedelta
from random import Random

import pytest

from leagues.core.queries.verification import check_books
from leagues.core.services.actors import COMMAND_LINE
from leagues.errors import Refused
from leagues.money.books_export import statement_text
from leagues.money.services import ledger
from leagues.nights.services.match_changes import postpone_week, set_date, set_forfeit
from leagues.nights.services.recaps import BowlerChange
from leagues.nights.services.reverting import revert
from leagues.rules.money.facts import OF_BOWLERS, PlacePrize, PrizeList
from leagues.setup.services.schedule import call_off_night
from tests.books import books_now, enter_line, start_books
from tests.factories import FIRST_NIGHT, RegistrationFactory
from tests.leagues.nights.paper import enter, match_of, player_named

NAMES = ("Ann", "Ben", "Cat", "Dev")


def tap(name, cents):
    return f"{player_named(name).pk}:{cents}"


def postpone(season, week):
    postpone_week(week=season.weeks.get(number=week), actor=COMMAND_LINE)


def test_a_debt_that_a_prize_met_is_not_collected_again(finished, page):
    stale = page("collect_team", 3, 2)
    page("payout").submit(tap("Cat", 5000))
    night = page("collect_team", 3, 2).text
    assert ("Cat: Take" in night, "Dev: Take $50.00" in night) == (False, True)
    assert stale.submit("tapped").refusal == "stale"


def test_a_page_from_before_the_prizes_were_final_asks_before_it_takes_too_much(season, page):
    stale = page("collect_team", 3, 2)
    for week in (2, 3):
        enter(match_of(season, week))
    assert "Only $48.75 is due from Cat now" in stale.submit(tap("Cat", 6000)).text
    assert not season.ledger.exists()


@pytest.mark.parametrize("is_bowled", [False, True])
def test_a_later_nights_payment_does_not_pay_for_a_make_up(season, page, is_bowled):
    page("collect_team", 1, 1).submit("tapped")
    postpone(season, 2)
    page("collect_team", 3, 1).submit(tap("Ann", 2000))
    if is_bowled:
        enter(match_of(season, 3))
    assert "Ann: Take $20.00" in page("collect_team", 2, 1).text
    page("collect_team", 2, 1).submit(tap("Ann", 2000))
    assert not any("Ann: Take" in page("collect_team", week, 1).text for week in (1, 2, 3))


def test_a_postponed_fee_is_shown_apart_until_the_match_is_bowled(season, page):
    for team in (1, 2):
        page("collect_team", 1, team).submit("tapped")
    page("collect", 1).submit("tapped")
    postpone(season, 2)
    tonight = page("collect", 2).text
    assert ("$40.00 postponed" in tonight, "Pay the centre" in tonight) == (True, False)
    enter(match_of(season, 3))
    for team in (1, 2):
        page("collect_team", 3, team).submit("tapped")
    assert "Pay the centre $48.00" in page("collect", 3).text
    assert "Nobody owes anything" in page("balances").text
    assert "Postponed $20.00" in page("statement", player_named("Ann").pk).text
    set_forfeit(side_id=match_of(season, 2).sides.first().pk, forfeit=True, actor=COMMAND_LINE)
    assert "Owed in all $80.00" in page("balances").text


def test_money_taken_for_a_night_that_is_then_postponed_stays_with_that_night(season, page):
    page("collect_team", 2, 1).submit("tapped")
    postpone(season, 2)
    assert "Ann: Take $20.00" in page("collect_team", 3, 1).text
    assert "Ann: Take" not in page("collect_team", 2, 1).text


def test_an_old_weeks_debt_to_the_centre_leaves_out_later_payments(season, page):
    enter(match_of(season, 2))
    page("collect", 2).submit("tapped")
    earlier = page("collect", 1).text
    assert ("Owed to the centre $48.00" in earlier, "Pay the centre" in earlier) == (True, False)


def test_a_write_off_is_one_step_and_moves_no_cash(season, page):
    written = page("statement", player_named("Ann").pk).submit("write_off")
    books = books_now(season)
    assert (books.accounts[player_named("Ann").pk].balance, books.fund, books.cash) == (0, 1000, 0)
    assert "Cash to count $0.00" in page("collect", 1).text
    assert "Fees owed $20.00" in written.submit("undo").text


def test_a_write_off_covers_what_it_takes_from_the_debtors_own_prize(finished, page):
    page("statement", player_named("Cat").pk).submit("write_off")
    assert books_now(finished).due(player_named("Cat").pk) == 0
    assert [faults for _, faults in check_books()] == [[]]


def test_a_write_off_that_would_leave_the_prize_list_over_the_fund_is_asked_about(finished, page):
    start_books(finished, prizes=PrizeList([PlacePrize(9000)]))
    assert "over the fund" in page("payout").submit("write_off").text
    assert not finished.ledger.filter(kind="write_off").exists()


def test_no_more_than_a_debt_can_be_written_off(season):
    with pytest.raises(Refused, match=r"Ann owes only \$20.00"):
        enter_line(season, "write_off", 2001, player_named("Ann").pk)


def amounts(pattern, text):
    found = dict(re.findall(rf"({'|'.join(NAMES)}){pattern} \$([\d.]+)", text))
    return {name: found.get(name, "0.00") for name in NAMES}


def due_by_page(season, page):
    """What each page asks of each bowler. A night that is not yet bowled asks for its own fee too."""
    books = books_now(season)
    players = {name: player_named(name).pk for name in NAMES}
    arrears = page("balances").text.partition("Everyone")[0]
    pages = {
        "balances": amounts(r" [A-Z][\w ]+ · (?:last paid \d+ \w+|no payment yet)", arrears),
        "payout": amounts(r" \S+ prize (?:. \S+ (?:in fees|paid ahead) )?Still owes", page("payout").text),
        "statement": amounts(
            r" .*?(?:Fees owed|Owed to the league)",
            "\n".join(
                f"{name} " + page("statement", pk).text.partition("Charged")[2].partition("Fees and")[0]
                for name, pk in players.items()
            ),
        ),
        "mail": amounts(
            r", .*?Due now:",
            "\n".join(statement_text(books, pk, title="").replace("\n", " ") for pk in players.values()),
        ),
    }
    for week in books.season.weeks.values():
        if week.number <= books.week and week.is_complete:
            teams = " ".join(page("collect_team", week.number, team).text for team in (1, 2))
            pages[f"collect {week.number}"] = amounts(": Take", teams)
    return pages


@pytest.mark.parametrize("seed", range(3))
def test_after_any_writes_every_page_asks_a_bowler_for_the_same_amount(season, page, seed):
    chance, sub = Random(seed), RegistrationFactory(season=season).player_id
    start_books(season, prizes=PrizeList([PlacePrize(1000)]))

    def match():
        return match_of(season, chance.randint(1, 3))

    def scores():
        return [chance.choice(["a", *map(str, range(100, 250, 17))]) for _ in range(12)]

    def bowl_the_rest():
        for week in (2, 3):
            enter(match_of(season, week), scores())

    def add_line():
        player = player_named(chance.choice(NAMES)).pk
        enter_line(season, chance.choice(OF_BOWLERS), chance.randint(1, 2500), player)

    def press():
        tab = chance.choice([lambda: page("payout"), lambda: page("collect_team", chance.randint(1, 3), 1)])()
        with suppress(LookupError):
            tab = tab.submit("tapped")
            tab.submit(previewed=tab.value("previewed")) if tab.is_preview else None

    def substitute():
        one = match()
        enter(one, [], bowler_change=BowlerChange(one.sides.first().pk, 2, [1, 2, 3], sub))

    def make_up():
        date = FIRST_NIGHT + timedelta(30)
        set_date(match_id=match().pk, date=date, postponed=False, actor=COMMAND_LINE)

    writes = [
        lambda: enter(match(), scores()),
        lambda: postpone(season, chance.randint(2, 3)),
        lambda: set_forfeit(side_id=match().sides.last().pk, forfeit=True, actor=COMMAND_LINE),
        lambda: call_off_night(week=match().week, actor=COMMAND_LINE),
        lambda: ledger.reverse(season=season, number=chance.randint(1, 3), reason="Slip", actor=COMMAND_LINE),
        lambda: revert(change=season.changes.exclude(action="money").first(), actor=COMMAND_LINE),
        *(substitute, make_up, add_line, add_line, press, press),
    ]
    start = [lambda: postpone(season, 2), lambda: enter(match_of(season, 3))][:seed]
    for write in [*start, *chance.choices(writes, k=4), bowl_the_rest, *chance.choices(writes, k=4)]:
        with suppress(Refused):
            write()
        pages = due_by_page(season, page)
        assert pages == dict.fromkeys(pages, pages["balances"])
    assert [faults for _, faults in check_books()] == [[]]
