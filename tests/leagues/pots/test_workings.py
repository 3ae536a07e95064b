"""The workings and the checks of a night's money, with no database."""

import datetime
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from leagues.pots.rules.changes import NightChange, NightFacts
from leagues.rules.money.facts import PAYMENT, MoneyLine
from leagues.rules.pots.accounts import PotBooks
from leagues.rules.pots.audit import night_faults
from leagues.rules.pots.dealing import deal
from leagues.rules.pots.facts import KINDS, PotFacts, Run
from leagues.rules.pots.results import work_out
from leagues.rules.pots.workings import bowler_working
from tests.books import USD
from tests.pots import terms

NAMES = {player: f"Bowler {player}" for player in range(1, 13)}
EIGHT = list(range(1, 9))
DAY = datetime.date(2027, 1, 8)


def runs_of(scores):
    return {player: Run([scores.get(player, 100 - player)] * 3) for player in NAMES}


def rows_of(pot, scores):
    working = bowler_working(PotBooks([work_out(pot, runs_of(scores), 3)], ()).account(1), "", NAMES, USD)
    return [(row.label, row.how, row.amount) for row in working.rows]


def test_forty_brackets_read_as_a_few_rows_with_their_ties_byes_and_rounding():
    tied, with_bye = [1, 2, 3, 4, 9, 6, 7, 8], [1, None, *EIGHT[2:]]
    draw = [EIGHT] * 20 + [tied, with_bye] + [EIGHT] * 18
    pot = PotFacts(terms(unit=100, byes=True), dict.fromkeys(NAMES, 42), False, draw=draw)
    assert rows_of(pot, {1: 200, 9: 200}) == [
        ("Brackets", "42 entries at $5.00", -21000),
        ("Brackets: refund", "2 entries did not fit in the draw", 1000),
        ("Brackets: 1st", "Bracket 22. Prize: $25.00, less $5.00 for the bye", 2000),
        ("Brackets: 1st", "38 × $25.00, in brackets 1-20, 23-40", 95000),
        (
            "Brackets: tied 1st",
            "Bracket 21. Prize: $25.00 + $10.00, shared by 2 bowlers, rounded down to $1.00",
            1700,
        ),
    ]


def test_a_pairs_prize_names_the_partner_and_is_halved():
    doubles = terms("mystery-doubles", 500, ("75%",), name="Doubles", unit=100, rounding="up")
    pot = PotFacts(doubles, dict.fromkeys(EIGHT[:4], 1), False, draw=[[1, 2], [3, 4]])
    how = "Scored 591 with Bowler 2. Prize: 75% of $20.00, halved, rounded up to $1.00"
    assert rows_of(pot, {})[1] == ("Doubles: 1st", how, 800)


@settings(max_examples=25)
@given(st.integers(0, 10**6))
def test_every_working_adds_up_and_every_cent_is_found(seed):
    chance = Random(seed)
    runs = {player: Run(chance.choices([150, 151, 152, None], [9, 9, 9, 1], k=3)) for player in NAMES}
    pots = []
    for kind in KINDS:
        prizes = chance.choices([2501, 0, "33.33%", 700], k=chance.randint(0, 4))
        options = {"unit": chance.choice([1, 100]), "rounding": chance.choice(["up", "down"]), "byes": True}
        buyers = chance.sample(list(NAMES), chance.randint(1, 12))
        pot = PotFacts(terms(kind, 300, prizes, **options), is_selling=False)
        pot = pot._replace(entries={each: chance.randint(1, min(pot.terms.most_each, 4)) for each in buyers})
        pots.append(pot._replace(draw=deal(pot, seed, NAMES)) if pot.terms.is_drawn else pot)
    lines = [MoneyLine(each, DAY, PAYMENT, chance.randint(1, 900), each) for each in EIGHT]
    books = PotBooks([work_out(pot, runs, 3) for pot in pots], lines)
    assert list(night_faults(books, USD)) == []
    assert all(bowler_working(each, "", NAMES, USD).total == each.due for each in books.accounts.values())


def test_a_cent_that_goes_astray_is_a_fault():
    pot = work_out(PotFacts(terms(), dict.fromkeys(EIGHT, 1), False, draw=[EIGHT]), runs_of({}), 3)
    assert list(night_faults(PotBooks([pot], [MoneyLine(1, DAY, PAYMENT, 1)]), USD)) == [
        "the ledger leaves $0.01 in the box, but settling everyone takes $0.00"
    ]


def test_only_a_decided_brackets_winnings_can_move():
    draw = [[9, 10, 11, 12, 5, 6, 7, 8], EIGHT, [*EIGHT[:7], 12]]
    pots = [PotFacts(terms(), dict.fromkeys(NAMES, 2), False, draw=draw)]
    waiting = NightFacts(pots, lambda _: runs_of({}) | {12: Run([None] * 3)}, 3)
    arrived, corrected = (NightFacts(pots, lambda _, it=it: runs_of(it), 3) for it in ({}, {2: 200}))
    assert NightChange(waiting, arrived, {}).moved == {}
    assert NightChange(waiting, corrected, {}).moved == {1: -2500, 2: 2500}
