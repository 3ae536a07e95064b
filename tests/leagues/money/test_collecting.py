import pytest
from django.urls import reverse

from leagues.core.services.actors import COMMAND_LINE
from leagues.rules.money.facts import PAYMENT
from leagues.setup.services.seasons import set_archived
from tests.books import balances, enter_line
from tests.leagues.nights.paper import enter, match_of, player_named
from tests.site.tabs import Tab


@pytest.fixture
def table(season, treasurer):
    return lambda week=1: Tab(treasurer, reverse("collect_team", args=[season.slug, week, 1]))


def test_a_team_that_all_paid_is_one_tap_however_often_it_is_sent(season, table):
    sending = table().fill("tapped")
    for _ in range(2):
        assert "All paid: $40.00" in sending.send().text
    assert balances(season) == {"Ann": 0, "Ben": 0, "Cat": -2000, "Dev": -2000}
    assert [(line.by, line.date) for line in season.ledger.all()] == [("tess", season.weeks.first().date)] * 2


def test_money_that_someone_else_took_is_not_taken_again(season, table):
    mine = table()
    enter_line(season, PAYMENT, 2000, player_named("Ben").pk)
    assert (
        "Command line entered this after you opened the page. Ben: Payment, $20.00"
        in mine.submit("tapped").text
    )
    assert season.ledger.count() == 1
    assert "All paid" in mine.submit(f"{player_named('Ann').pk}:2000").text


def test_a_bowler_can_pay_part_or_the_rest_of_the_season(season, table):
    page = table().submit("other", amount="12,5")
    assert "Take $7.50" in page.text
    assert "$40.00 ahead" in page.submit(f"{player_named('Ann').pk}:4750").text
    assert "$20.00 tonight, $20.00 paid ahead" in table(3).text


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("1,500", "Does 1,500 mean"),
        ("2.005", "too many decimals"),
        ("0", "more than zero"),
        ("", "Type the amount"),
    ],
)
def test_a_wrong_amount_is_explained_and_kept(season, table, typed, told):
    page = table().submit("other", amount=typed)
    assert told in page.text
    assert (page.value("amount"), season.ledger.count()) == (typed, 0)


def test_a_lost_decimal_point_is_asked_about(season, table):
    page = table().submit("other", amount="2000")
    assert "$2,000.00 is more than a whole season’s fees, which are $60.00" in page.text
    assert not season.ledger.exists()
    page.submit(previewed=page.value("previewed"))
    assert balances(season)["Ann"] == 198_000


def test_undo_adds_a_line_and_puts_the_nights_cash_right(season, table, treasurer):
    paid = table().submit("tapped")
    stale = table()
    paid.submit("undo")
    assert "tess has already reversed that line" in stale.submit("undo").text
    assert list(season.ledger.values_list("amount", "reverses", "note")) == [
        (2000, None, ""),
        (2000, None, ""),
        (-2000, 1, "Undone while collecting"),
    ]
    night = Tab(treasurer, reverse("collect", args=[season.slug, 1]))
    assert "Cash to count $20.00" in night.text
    assert "Owed to the centre $48.00" in night.text
    assert "Owed to the centre $0.00" in night.submit("tapped").text


def test_a_reversal_needs_a_reason_and_cannot_itself_be_reversed(season, treasurer):
    enter_line(season, "expense", 900, note="Trophy")
    page = Tab(treasurer, reverse("reverse_line", args=[season.slug, 1]))
    assert "Say why" in page.submit(why=" ").text
    assert "Reversed by line 2" in page.submit(why="Returned it").text
    again = Tab(treasurer, reverse("reverse_line", args=[season.slug, 2])).submit(why="Kept it")
    assert (again.refusal, season.ledger.count()) == ("invalid", 2)


def test_a_line_that_was_refused_as_stale_can_then_be_entered(season, treasurer):
    page = Tab(treasurer, reverse("ledger", args=[season.slug]))
    assert "“Payment” needs a bowler" in page.submit(amount="5").text
    enter_line(season, "income", 500)
    told = page.submit(kind="income", amount="5")
    assert told.refusal == "stale"
    assert (told.submit(amount="5").refusal, season.ledger.count()) == (None, 2)


def test_an_archived_season_takes_no_money(season, table):
    page = table()
    set_archived(season=season, archived=True, actor=COMMAND_LINE)
    assert (page.submit("tapped").refusal, season.ledger.count()) == ("archived", 0)


def test_a_debt_that_a_payout_was_net_of_is_not_collected_again(season, table):
    ann = player_named("Ann").pk
    enter_line(season, PAYMENT, 5500, ann)
    enter_line(season, "payout", 625, ann)
    assert "Ann: Take $5.00" in table(3).text
    for week in (2, 3):
        enter(match_of(season, week))
    assert "$5.00 taken from their prize Paid up" in table(3).text


def test_the_books_say_why_tonights_money_is_ahead_of_its_fees(season, table, treasurer):
    address, why = reverse("books", args=[season.slug]), "Week 2’s fees count here once it has a score"
    assert why not in Tab(treasurer, address).text
    table(2).submit("tapped")
    assert why in Tab(treasurer, address).text
