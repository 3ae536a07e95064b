import csv
import io

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse

from leagues.core.services.actors import COMMAND_LINE
from leagues.core.services.links import bowler_links
from leagues.errors import Refused
from leagues.models import Player, Pot
from leagues.models.money import DUES, SIDE_ACTION
from leagues.money.services import ledger
from leagues.pots.services.paying import move_house_part, settle
from leagues.rules.money.corrections import mispaid
from leagues.rules.money.facts import FROM_SIDE_ACTION, HOUSE_OUT, PAYOUT, TO_PRIZE_FUND
from tests.books import books_now, document_of, enter_line, start_books, store
from tests.factories import UserFactory
from tests.leagues.nights.paper import enter, match_of, player_named
from tests.leagues.pots.cash_box import (
    GAME_ONE,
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
from tests.site.tabs import Tab


@pytest.fixture
def season(db):
    return with_pots()


@pytest.fixture
def seller(season, client):
    user = UserFactory(username="sal")
    season.league.sellers.add(user)
    client.force_login(user)
    return client


def pass_on(season, amount=1300):
    shown = books(season).house_left
    move_house_part(season=season, week=1, kind=TO_PRIZE_FUND, amount=amount, shown=shown, actor=COMMAND_LINE)


def test_one_tap_settles_a_bowler_once_and_can_be_undone(season, seller):
    page = pay_page(seller, run_night(season))
    assert "60% of $20.00" in page.text
    stale, sending = pay_page(seller, season), page.fill(tap("Ann", 500))
    sending.post()
    page = sending.send()
    assert "$5.00 paid by sal" in page.text
    assert "$7.00 must come into the box" in page.text
    assert "Ann is all square now" in stale.submit(tap("Ann", 500)).text
    assert figures(season) == [0, -1000, -1000, 200]
    stale = pay_page(seller, season)
    page.submit("undo")
    assert "sal has already reversed that line" in stale.submit("undo").text
    assert (figures(season)[0], books(season).cash) == (500, 0)


def test_everyones_fees_are_taken_in_full_even_from_winners_but_never_twice(season, seller):
    [ann] = ids("Ann")
    settle(season=run_night(season), week=1, shown={ann: 500}, actor=COMMAND_LINE)
    stale = pay_page(seller, season)
    page = pay_page(seller, season).submit("fees")
    assert figures(season) == [0, 0, 0, 1200]
    assert "Cash to count $25.00" in page.text
    assert stale.submit("fees").refusal == "stale"
    page.submit("undo")
    assert figures(season) == [0, -1000, -1000, 200]


def test_fees_that_nobody_marked_are_asked_about_before_they_come_off_winnings(season, seller):
    page = pay_page(seller, run_night(season))
    assert "4 bowlers are not marked as paid" in page.text
    assert "Did they pay $10.00 in fees? Ann: Yes, paid Ann: No: pay $5.00" in page.text
    assert "Ann: Pay" not in page.text
    assert "Ann †" in Tab(seller, reverse("pot_pay_list", args=[season.slug, 1])).text
    selling = Tab(seller, reverse("pot_sell", args=[season.slug, 1])).text
    assert "Settle… Ann" in selling
    assert "Ben: Paid" in selling
    [yes, _] = (form for form in page.forms if form.values.get("amount") == "10.00")
    seller.post(page.address, yes.values | {"action": "take"})
    assert "Ann: Pay $15.00" in page.submit(tap("Dev", 200)).text
    assert figures(season, "fees_in_doubt") == [0, 0, 0, 0]


def test_fees_paid_in_part_are_asked_about_too(season, seller):
    page = pay_page(seller, run_night(season)).submit("take", amount="4")
    assert "Did they pay the other $6.00 in fees?" in page.text


def test_the_list_comes_in_pages_and_a_search_outlasts_a_tap(season, seller, monkeypatch):
    monkeypatch.setattr("leagues.pots.views.paying.BOWLERS_ON_A_PAGE", 3)
    take_all_fees(run_night(season))
    first = pay_page(seller, season)
    assert "Dev" not in first.text
    assert "Dev: Payment" in Tab(seller, f"{first.address}?page=2").text
    found = Tab(seller, f"{first.address}?q=dev").submit(tap("Dev", 1200))
    assert "$12.00 paid by sal" in found.text
    assert "Ann" not in found.text


def test_what_is_waiting_cannot_be_paid_by_any_form(season, seller):
    take_all_fees(run_night(season, scores=GAME_ONE))
    page = pay_page(seller, season)
    assert "Series: still in A score or a handicap is still to come Waiting" in page.text
    assert (
        "game 2 from Ann, Ben, Cat and Dev. If someone will not bowl, ask the league’s secretary" in page.text
    )
    assert "Held for pots still to be decided Series $20.00" in page.text
    assert "not decided yet cannot be paid" in page.submit("pay", amount="15.01").text
    assert "not decided yet cannot be taken" in page.submit(HOUSE_OUT, amount="5.01").text
    sending = page.fill(tap("Ann", 1500))
    assert sending._replace(data=sending.data | {"tapped": tap("Dev", 1200)}).send().refusal == "stale"
    assert books(season).cash == 4000


def test_another_amount_is_part_of_what_is_due(season, seller):
    page = pay_page(seller, run_night(season))
    for typed, told in {"": "Type the amount", "0": "more than zero", "20": "has only $10.00 to pay"}.items():
        assert told in page.submit("take", amount=typed).text
    assert "Pay $12.50" in page.submit("take", amount="10").submit("pay", amount="2,5").text
    assert page.submit("pay", amount="1").refusal == "stale"


def test_earlier_nights_stay_in_sight_on_the_page_and_on_paper(season, seller):
    run_night(run_night(season), 2, scores=None)
    assert "Also due $5.00 from week 1" in pay_page(seller, season, 2).text
    printed = Tab(seller, reverse("pot_pay_list", args=[season.slug, 2])).text
    assert "Signature" in printed
    assert "Week 1: Ben owes $10.00." in printed
    assert "week 1" not in pay_page(seller, pay_all(season), 2).text


def test_a_night_with_nothing_sold_still_prints(season, seller):
    assert seller.get(reverse("pot_pay_list_pdf", args=[season.slug, 1])).content.startswith(b"%PDF")


def test_the_house_takes_only_cash_that_is_there_and_puts_in_what_is_short(season, seller):
    page = pay_page(seller, run_night(season))
    assert "The box holds only $0.00" in page.submit(HOUSE_OUT).text
    page = page.submit(tap("Ben", -1000)).submit(HOUSE_OUT, amount="10")
    assert "That leaves the box $7.00 short" in page.text
    page.submit()
    enter(match_of(pay_all(season)), {0: ""})  # Both pots are waiting again, so none of it is the house's.
    page = pay_page(seller, season)
    assert "Left to put in -$10.00" in page.text
    assert "has only $10.00 to put in" in page.submit("house_in", amount="11").text
    page.submit("house_in")
    assert (books(season).house_left, books(season).cash) == (0, 1300)


def test_the_houses_part_is_passed_on_and_taken_back_in_both_funds_at_once(season, seller):
    pay_all(run_night(season))
    with pytest.raises(Refused, match="no prize fund in USD"):
        pass_on(start_books(season, currency="CAD"))
    before = books_now(start_books(season))
    assert (before.cash, before.money.ledger) == (0, [])
    pay_page(seller, season).submit(TO_PRIZE_FUND)
    assert (books(season).cash, books_now(season).cash, books_now(season).fund) == (
        0,
        1300,
        before.fund + 1300,
    )
    with pytest.raises(Refused, match="under Side action → Pay, in week 1"):
        ledger.reverse(season=season, number=1, reason="Wrong", actor=COMMAND_LINE)
    with pytest.raises(Refused, match="is recorded under Side action"):
        enter_line(season, FROM_SIDE_ACTION, 100)
    Tab(seller, reverse("pot_reverse", args=[season.slug, 5])).submit(why="Too soon")
    assert (books(season).cash, books_now(season).cash, books_now(season).fund) == (1300, 0, before.fund)
    file = seller.get(reverse("pot_ledger_download", args=[season.slug, "csv"])).content.decode("utf-8-sig")
    assert [row["cash"] for row in csv.DictReader(io.StringIO(file))][-3:] == ["-2.00", "-13.00", "13.00"]


def test_what_is_passed_on_after_the_payout_is_shared_as_income_is(season):
    pay_all(run_night(start_books(season)))
    enter(match_of(season, 2))
    [dev] = ids("Dev")
    enter_line(season, PAYOUT, 100, dev)
    pass_on(season)
    assert season.payout_bases.count() == 1
    assert mispaid(books_now(season))[ids("Ann")[0]] > 0


def test_a_season_file_brings_both_halves_of_a_pass_or_is_refused(season):
    pass_on(pay_all(run_night(start_books(season))))
    document = document_of(season)
    copy = store(document | {"slug": "copy"})
    assert books_now(copy).fund == books_now(season).fund
    assert [line.kind for line in copy.ledger.filter(fund=DUES)] == [FROM_SIDE_ACTION]
    for key, told in {"money": "the prize fund did not get it", "side_action_books": "not passed on"}.items():
        with pytest.raises(Refused, match=told):
            store(document | {"slug": "half", key: document[key] | {"ledger": []}})


def test_a_bowler_sees_their_own_money_by_account_or_link_and_nobody_elses(season, client):
    run_night(season)
    ann, ben = (reverse("pot_money", args=[season.slug, player]) for player in ids("Ann", "Ben"))
    user, linked = UserFactory(), Client()
    Player.objects.filter(name="Ann").update(account=user)
    client.force_login(user)
    [link] = bowler_links(season.league, [player_named("Ann")]).values()
    linked.get(reverse("open_link", args=[link.secret]), follow=True)
    assert ann in client.get(reverse("account")).text
    for browser in (client, linked):
        assert ann in browser.get(reverse("pot_night", args=[season.slug, 1])).text
        page = Tab(browser, ann)
        assert "Game 1: 1st Scored 200 $15.00" in page.text
        assert "$12.00" not in page.text
        assert "no-store" in page.response["Cache-Control"]
        assert browser.get(ben).status_code == 403


def test_verify_finds_what_is_wrong_in_the_stored_pots_and_either_fund(season, capsys):
    pass_on(pay_all(run_night(start_books(season))))
    call_command("verify")
    assert "Checked the side action of 1 season: it balances." in capsys.readouterr().out
    lines = season.ledger.filter(fund=SIDE_ACTION)
    damages = {
        "$10.00 of the ledger’s cash belongs to no night": lambda: lines.filter(number=2).update(week=None),
        "$13.00 was passed on": lambda: season.ledger.filter(fund=DUES).update(amount=1200),
        "the prize fund got $12.00": lambda: None,
        "line 1: there is no kind charge": lambda: lines.filter(number=1).update(kind="charge"),
        "week 1, Game 1: only brackets and mystery doubles have a draw": lambda: Pot.objects.update(draw=[]),
        "player 999999 is not in the season": lambda: Pot.objects.update(entries=[[999_999, 1]]),
    }
    for told, damage in damages.items():
        damage()
        with pytest.raises(CommandError, match="side action of 1 season: 1 has faults"):
            call_command("verify")
        assert told in capsys.readouterr().err
