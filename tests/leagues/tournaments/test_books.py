"""A tournament's books and proposed prize lists, with no database."""

from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from leagues.rules.money import facts as kinds
from leagues.rules.money.amounts import Currency
from leagues.rules.money.facts import MoneyLine
from leagues.rules.pots.facts import DOWN, UP, PotFacts
from leagues.tournaments.rules.books import moves_paid_prizes, tournament_books
from leagues.tournaments.rules.desk import team_payments
from leagues.tournaments.rules.facts import AllEventsFacts, EntryFacts, EventFacts, Fee
from leagues.tournaments.rules.funds import places_to_pay, prize_funds, proposed_prizes
from leagues.tournaments.rules.results import tournament_result
from leagues.tournaments.rules.workings import account_working, left_words, statement_workings
from tests.pots import terms
from tests.tournaments import DAY, facts, purse, result, singles, stage

USD = Currency("USD")
FEE = Fee(prizes=1000, lineage=700, expenses=300)


def books(whole, *lines):
    return tournament_books(whole, [MoneyLine(at, DAY, *line) for at, line in enumerate(lines, 1)])


def rows(kept, player):
    return [row[:3] for row in account_working(kept, kept.accounts[player], USD).rows]


def doubles(*scores, **more):
    entries = [
        EntryFacts(f"d{at}", [2 * at - 1, 2 * at], [[pins], [100]]) for at, pins in enumerate(scores, 1)
    ]
    return EventFacts("doubles", "Doubles", 2, 1, entries=entries, **more)


def fund_of(event):
    [fund] = prize_funds(result(event)).values()
    return fund


@pytest.mark.parametrize(("entries", "ratio", "places"), [(84, 8, 11), (83, 8, 10), (25, 10, 3), (1, 5, 1)])
def test_places_to_pay_go_to_the_nearest_with_a_half_going_up(entries, ratio, places):
    assert places_to_pay(entries, ratio) == places


def test_a_proposal_falls_evenly_and_says_what_is_below_a_unit():
    fund = fund_of(singles(*range(20), purse=purse(fee=FEE, added=50)))
    prizes = proposed_prizes(fund, ratio=5, unit=100)
    assert [each.amount for each in prizes] == [8000, 6000, 4000, 2000]
    listed = fund.with_list(prizes, ratio=5, unit=100, rounding=DOWN)
    assert (
        left_words(listed, USD) == "The list leaves $0.50 of the fund of $200.50, which is less than $1.00."
    )


def test_any_proposal_spends_the_fund_and_returns_at_least_the_prize_fee():
    for random in map(Random, range(150)):
        fee, ratio, unit = random.randint(500, 3000), random.randint(1, 9), random.choice([1, 100, 500])
        money = purse(fee=Fee(fee), added=random.choice([0, 12345]))
        fund = fund_of(doubles(*range(random.randint(2, 40)), purse=money))
        amounts = [each.amount for each in proposed_prizes(fund, ratio=ratio, unit=unit)]
        steps = [higher - lower for higher, lower in pairwise(amounts)] or [0]
        assert 0 <= fund.amount - sum(amounts) < unit
        assert not any(each % unit for each in amounts)
        assert amounts[-1] >= 2 * fee
        assert min(steps) >= 0
        assert max(steps) - min(steps) <= 2 * unit
        assert ratio == 1 or len(amounts) == places_to_pay(len(fund.placings), ratio)


def test_the_working_tells_the_place_the_tie_the_rounding_and_the_teams_share():
    money = purse(4000, 1030, fee=FEE, unit=3)
    kept = books(result(doubles(200, 200, 150, is_closed=True, purse=money)))
    assert rows(kept, 1) == [
        ("Doubles: entry fee", -2000, "Bowler 1 / Bowler 2"),
        (
            "Doubles: tied 1st",
            1257,
            "Tied with Bowler 3 / Bowler 4. Prize: $40.00 + $10.30, shared 2 ways, "
            "rounded down to a multiple of $0.03. "
            "The team’s $25.14, shared by 2 bowlers",
        ),
    ]


def test_with_no_list_a_prize_is_waiting_and_the_fund_is_held():
    kept = books(result(singles(200, 190, is_closed=True, purse=purse(fee=FEE))))
    assert rows(kept, 1)[1] == ("Singles: any prize", 0, "No prize list is saved yet")
    assert [(fund.held, fund.unspent) for fund in kept.without_list] == [(2000, 0)]


def test_those_out_early_can_be_paid_while_the_finals_go_on():
    ladder = stage("stepladder", 2, {"s1": [], "s2": []})
    accounts = books(
        result(singles(200, 190, 180, is_closed=True, stages=[ladder], purse=purse(30, 20, 10)))
    ).accounts
    assert [(each.due, each.is_waiting) for each in accounts.values()] == [(0, True), (0, True), (10, False)]


def test_a_fee_that_comes_after_a_payout_is_still_asked_about():
    won = [singles(200, key=key, is_closed=True, purse=purse(5000, fee=FEE)) for key in ("one", "two")]
    account = books(result(*won), (kinds.PAYMENT, 2000, 1), (kinds.PAYOUT, 5000, 1)).accounts[1]
    assert (account.due, account.fees_in_doubt) == (3000, 2000)
    assert account.settling == {kinds.PAYMENT: 2000, kinds.PAYOUT: 5000}


def test_someone_paid_before_a_later_prize_was_decided_is_not_underpaid():
    won = [singles(200, key=key, is_closed=True, purse=purse(5000)) for key in ("one", "two")]
    account = books(result(*won), (kinds.PAYOUT, 5000, 1)).accounts[1]
    assert (account.due, account.mispaid) == (5000, 0)
    assert books(result(*won), (kinds.PAYOUT, 10_001, 1)).accounts[1].mispaid == -1


def test_a_further_prize_is_no_correction_of_one_that_was_paid():
    def with_prizes(first, second, is_closed):
        later = singles(200, key="later", is_closed=is_closed, purse=purse(second))
        return result(singles(200, is_closed=True, purse=purse(first)), later)

    waiting, done = with_prizes(50, 20, False), with_prizes(50, 20, True)
    assert not moves_paid_prizes(waiting, done, [1])
    assert moves_paid_prizes(waiting, with_prizes(40, 20, False), [1])
    assert moves_paid_prizes(done, with_prizes(50, 30, True), [1])


def test_a_bowler_can_pay_for_a_teams_entry_or_for_all_that_it_owes():
    kept = books(result(doubles(1, purse=purse(fee=FEE)), singles(1, 2, purse=purse(fee=Fee(500)))))
    offers = [each.amounts for each in team_payments(kept, kept.accounts[1])]
    assert offers == [{1: 2500, 2: 2000}, {1: 2500, 2: 2500}]


def _any_purse(random):
    def prizes():
        choices = [random.randint(1, 9000), "33.33%", "12.5%"]
        return [random.choice(choices) for _ in range(random.randint(0, 4))]

    return purse(
        *prizes(),
        fee=Fee(*(random.randint(0, 999) for _ in range(3))),
        added=random.choice([0, 10_001]),
        division_prizes={"A": purse(*prizes()).prizes} if random.random() < 0.5 else {},
        unit=random.choice([1, 25, 100]),
        rounding=random.choice([DOWN, UP]),
    )


def _any_tournament(random):
    def event(key):
        size = random.randint(1, 3)
        entries = [
            EntryFacts(
                f"e{at}",
                random.sample(range(1, 7), size),
                [[random.choice([150, 150, 160, None])] for _ in range(size)],
                division=random.choice(["", "A", "a", "B"]),
                is_withdrawn=random.random() < 0.1,
            )
            for at in range(random.randint(key == "one", 9))
        ]
        stages = [stage("block", 1)] * (bool(entries) and random.random() < 0.15)
        is_closed = random.random() < 0.8
        return EventFacts(
            key, key, size, 1, is_closed=is_closed, purse=_any_purse(random), entries=entries, stages=stages
        )

    whole = facts(event("one"), event("two"))
    players = list(whole.bowlers)
    bowlers = {
        player: each._replace(division=random.choice(["", "A"])) for player, each in whole.bowlers.items()
    }
    high = terms("high", 307, ("60%", 150), unit=25, rounding=random.choice([DOWN, UP]))
    pairs = [players[at : at + 2] for at in range(0, len(players) - 1, 2)]
    pots = [
        PotFacts(high, dict.fromkeys(players[::2], 1), is_selling=random.random() < 0.2),
        PotFacts(terms("mystery-doubles", 211, ("91%",)), dict.fromkeys(players, 1), False, draw=pairs),
    ]
    chosen = random.choice([None, players[:2], []])
    return whole._replace(
        bowlers=bowlers,
        pots=pots,
        all_events=AllEventsFacts(["one", "two"], chosen, purse=_any_purse(random)),
    )


def _any_ledger(random, players):
    ledger = []
    for _ in range(random.randint(0, 12)):
        kind = random.choice(kinds.TOURNAMENT_KINDS)
        player = random.choice(players) if kind in kinds.OF_BOWLERS else None
        ledger.append(MoneyLine(len(ledger) + 1, DAY, kind, random.randint(1, 12_000), player))
        if random.random() < 0.2:
            ledger.append(ledger[-1].reversed_as(len(ledger) + 1))
    return ledger


def _plainly_due(whole, ledger):
    """From the facts and the placings, with none of the books' code."""
    due = Counter()
    for event in whole.events.values():
        for entry in event.facts.entries:
            placing = event.placings[entry.code]
            share, spare = divmod(placing.prize * placing.is_decided, len(entry.bowlers))
            for at, player in enumerate(entry.bowlers):
                due[player] += share + (at < spare) - sum(event.facts.purse.fee)
    for player, placing in whole.all_events.placings.items():
        due[player] += placing.prize * placing.is_decided - sum(whole.all_events.facts.purse.fee)
    for pot in whole.pots:
        for player, stake in pot.stakes.items():
            due[player] += stake.prize - pot.terms.fee * (stake.bought - stake.refunded)
    for line in (line for line in ledger if line.player):
        due[line.player] += -line.amount if line.kind in (kinds.REFUND, kinds.PAYOUT) else line.amount
    return due


def test_every_cent_of_any_tournament_has_its_place():
    met = set()
    for seed in range(120):
        random, currency = Random(seed), Currency("JPY" if seed % 3 else "USD")
        whole = tournament_result(_any_tournament(random))
        ledger = _any_ledger(random, list(whole.facts.bowlers))
        kept, due = tournament_books(whole, ledger), _plainly_due(whole, ledger)
        for player, account in kept.accounts.items():
            assert account.due == account_working(kept, account, currency).total == due[player], seed
        coming_in = (kinds.PAYMENT, kinds.PAYOUT_RETURNED, kinds.ADDED_MONEY, kinds.INCOME, kinds.HOUSE_IN)
        cash = sum(
            it.amount * (1 if it.kind in coming_in else -1) for it in ledger if it.kind != kinds.WRITE_OFF
        )
        *workings, in_and_out, whose = statement_workings(kept)
        assert in_and_out.total == whose.total == cash, seed
        for fund in kept.funds.values():
            cost = fund.rounded_off * (-1 if fund.purse.rounding == UP else 1)
            assert 0 <= cost <= fund.placed * fund.purse.unit, seed
        met |= {row.label for each in (*workings, whose) for row in each.rows if row.amount}
        settling = [
            (kind, amount, player)
            for player, it in kept.accounts.items()
            for kind, amount in it.settling.items()
        ]
        after = books(whole, *(line[2:7] for line in ledger), *settling)
        assert (after.to_pay, after.owed, after.cash) == (0, 0, cash - due.total()), seed
    assert met >= {"Left by rounding", "The cost of rounding up", "Prize lists over their funds", "Refunds"}
