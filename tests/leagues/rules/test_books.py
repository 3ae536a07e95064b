from decimal import Decimal
from random import Random

import pytest
from hypothesis import given, settings

from leagues.money.rules.night import Night
from leagues.rules.money import facts as kinds
from leagues.rules.money import workings
from leagues.rules.money.books import keep_books
from leagues.rules.money.checks import books_faults
from leagues.rules.money.facts import MoneyFacts, MoneyLine, PlacePrize, PrizeList, Rate, Special, with_rate
from leagues.rules.money.projection import project
from leagues.rules.season.replay import replay
from leagues.rules.terms import Playoff
from tests.books import RATE
from tests.leagues.rules.build import match, night, season, side, with_terms
from tests.leagues.rules.random_seasons import random_season, seeds

SUB = {"substitute": True}
ROSTERS = {1: [1, 2], 2: [3, 4]}


def doubles(*weeks, rosters=ROSTERS, **rules):
    """Bowlers 5 and 6 are substitutes. Each week is the sides of its one match."""
    averages = dict.fromkeys(range(1, 7), 150)
    rules = {"team_size": 2, "legal_lineup": 1, "handicap_percent": 0} | rules
    facts = season(averages, *([match(*sides)] for sides in weeks), **rules)
    places = {player: (team, at) for team, own in rosters.items() for at, player in enumerate(own, 1)}
    bowlers = [
        each._replace(team=places[each.player][0], position=places[each.player][1])
        if each.player in places
        else each
        for each in facts.registrations
    ]
    return facts._replace(registrations=bowlers)


def usual(first=(160, 150), second=(140, 130)):
    return side(1, (1, first[0]), (2, first[1])), side(2, (3, second[0]), (4, second[1]))


def kept(facts, *lines, rates=(RATE,), places=(), specials=(), week=None):
    ledger = [MoneyLine(number, night(1), *line) for number, line in enumerate(lines, 1)]
    money = MoneyFacts("USD", rates, PrizeList(places, specials), ledger)
    return keep_books(replay(facts), money, minimum_games=0, week=week)


def charged(books):
    return {player: each.charged for player, each in books.accounts.items() if each.charged}


@pytest.mark.parametrize(
    ("own", "rate", "owed"),
    [
        (side(1, (1, 150), (2, 150)), RATE, {1: 2000, 2: 2000}),
        (side(1, (5, {"total": 150} | SUB), (1, 150)), RATE, {1: 2000, 2: 2000}),
        (
            side(1, (5, {"total": 150} | SUB), (1, 150)),
            RATE._replace(substitutes_pay=True),
            {1: 2000, 5: 2000},
        ),
        (side(1, (5, {"total": 150} | SUB), (6, {"status": "absent"} | SUB)), RATE, {1: 2000, 2: 500}),
        (side(1, (1, 150), (2, "a")), RATE, {1: 2000, 2: 500}),
        (side(1, (1, 150), (2, "a")), RATE._replace(absent_fee=None), {1: 2000, 2: 2000}),
        (side(1, (1, 150), (2, "a")), RATE._replace(absent_fee=0), {1: 2000}),
        (side(1, (1, 150), (2, "v")), RATE, {1: 2000}),
        (side(1, forfeit=True), RATE, {1: 2000, 2: 2000}),
        (side(1, (1, "a"), (5, {"total": 150} | SUB), forfeit=True), RATE, {1: 2000, 2: 2000}),
        (side(1, forfeit=True, roster=[6, 1, 2]), RATE, {6: 2000, 1: 2000}),
        (side(1, (1, 150), (5, {"total": 150} | SUB), roster=[1]), RATE, {1: 2000, 5: 2000}),
    ],
)
def test_who_owes_each_position(own, rate, owed):
    assert charged(kept(doubles((own, usual()[1])), rates=[rate])) == owed | {3: 2000, 4: 2000}


def test_a_position_is_owed_once_by_whoever_has_its_first_game():
    own = side(1, (1, "a", 150), (2, 150, {"player": 5, "total": 150} | SUB))
    books = kept(doubles((own, side(2, (3, "v", 150), (4, "a", "a"))), games_per_night=2))
    assert charged(books) == {1: 2000, 2: 2000, 3: 2000, 4: 500}
    assert (books.fund, books.lineage, books.secretary) == (3 * 750 + 500, 3 * 1200, 3 * 50)


def test_a_playoff_and_a_week_to_come_cost_nothing():
    facts = doubles(usual(), usual(), (side(1), side(2)))
    assert charged(kept(with_terms(facts, 2, playoff=Playoff("Final", "pins"))))[1] == 2000


def test_a_change_of_fee_leaves_earlier_weeks_alone():
    rates = with_rate([RATE], Rate(3, lineage=1300, prize=800))
    assert charged(kept(doubles(usual(), usual(), usual()), rates=rates))[1] == 2000 + 2000 + 2100
    assert with_rate(rates, RATE._replace(week=2)) == [RATE]
    assert charged(kept(doubles(usual(), usual()), rates=with_rate([], RATE._replace(week=2))))[1] == 2000


def test_each_kind_of_line_has_its_effect():
    lines = [("payment", 5000, 1), ("refund", 700, 1), ("charge", 100, 1), ("income", 900), ("expense", 250)]
    lines += [("payout", 30, 1), ("lineage_paid", 4000), ("secretary_paid", 150)]
    books = kept(doubles(usual()), *lines)
    account = books.accounts[1]
    assert (account.charged, account.paid, account.balance) == (2100, 4300, 2200)
    assert (books.fund, books.owed_to_centre, books.owed_to_secretary) == (3750, 800, 50)
    assert (books.cash, books.net(1) - books.due(1)) == (770, 30)


def test_specials_come_first_then_places_then_points():
    facts = doubles(usual((160, 150), (160, 130)), usual((100, 100), (140, 130)), usual())
    specials = [Special("high_game", [1001, 500]), Special("individual_points", [9999])]
    books = kept(facts, places=[PlacePrize(percent=Decimal("12.5"))], specials=specials)
    assert [(each.win.holder, each.win.amount) for each in books.payout.specials] == [(1, 750), (3, 750)]
    first, second = books.payout.teams.values()
    # 9000 less 1500 leaves 7500, of which 12.5% is 937. The rest is shared 4 points to 2.
    assert (first.place_money, first.point_money, second.point_money) == (937, 4376, 2187)
    assert [books.prizes[player] for player in (1, 2, 3, 4)] == [2657 + 750, 2656, 1094 + 750, 1093]


def test_level_teams_share_the_places_that_they_cover():
    books = kept(doubles(usual((150, 150), (150, 150))), places=[PlacePrize(1000), PlacePrize(501)])
    assert [(team.place_money, team.point_money) for team in books.payout.teams.values()] == [(750, 750)] * 2


def test_a_special_can_be_a_teams_or_a_divisions_and_run_past_third():
    facts = doubles(usual())
    seniors = [each._replace(division="Senior" if each.player > 2 else "") for each in facts.registrations]
    specials = [Special("team_high_game", [101]), Special("high_game", [7], "senior")]
    books = kept(
        facts._replace(registrations=seniors), specials=[*specials, Special("high_game", [4, 3, 2, 1])]
    )
    won = [(each.of_team, each.win.holder, each.win.amount) for each in books.payout.specials]
    assert won == [(True, 1, 101), (False, 3, 7), (False, 1, 4), (False, 2, 3), (False, 3, 2), (False, 4, 1)]
    assert books.payout.teams[1].special_money == 101


def test_a_list_that_is_over_the_fund_pays_nothing():
    books = kept(doubles(usual()), places=[PlacePrize(2500)], specials=[Special("high_game", [501])])
    assert (books.payout.over, sum(books.prizes.values()), books.unshared) == (1, 0, 3000)
    assert kept(doubles(usual()), places=[PlacePrize(3000)]).payout.over == 0


def test_someone_who_is_replaced_takes_their_weeks_share():
    early = [(side(1, (1, 160), (2, 150), roster=[1, 2]), usual()[1]) for _ in range(2)]
    late = [(side(1, (1, 160), (5, 150)), usual()[1]) for _ in range(3)]
    books = kept(doubles(*early, *late, rosters={1: [1, 5], 2: [3, 4]}), ("income", 2))
    assert {player: each.amount for player, each in books.payout.teams[1].shares.items()} == {
        1: 7502,
        5: 4500,
        2: 3000,
    }


def test_the_projection_counts_the_weeks_to_come_even_with_no_pairings():
    facts = doubles(usual(), (side(1), side(2)))
    facts = facts._replace(weeks=[*facts.weeks, facts.weeks[1]._replace(id=3, number=3, matches=[])])
    prizes = PrizeList([PlacePrize(percent=Decimal(25))], [Special("high_game", [600, 400])])
    projection = project(kept(facts), prizes)
    assert (projection.fund, projection.places, projection.left) == (9000, [2000], 6000)
    assert (projection.points, projection.point_value) == (6, 1000)
    assert project(kept(facts), PrizeList([PlacePrize(9001)])).over == 1


def test_a_night_asks_for_what_is_due_and_for_its_own_fee_if_that_is_to_come():
    ledger = [
        MoneyLine(1, night(1), "payment", 500, 1, week=1),
        MoneyLine(2, night(2), "payment", 4000, 2, week=2),
    ]
    result = replay(doubles(usual(), usual(), (side(1), side(2))))
    books = keep_books(result, MoneyFacts("USD", [RATE], ledger=ledger), minimum_games=0)
    nights = [Night(books, week) for week in (1, 2, 3)]
    assert [[due.owes for due in each.envelopes[0].dues] for each in nights] == [
        [3500, 0],
        [3500, 0],
        [5500, 2000],
    ]
    assert [(due.other, due.rest_of_season) for due in nights[1].envelopes[0].dues] == [
        (1500, 5500),
        (2000, 2000),
    ]
    assert [each.cash for each in nights] == [500, 4000, 0]


def random_books(seed):
    facts, chance = random_season(seed), Random(seed)

    def amount():
        return chance.choice([0, 1, chance.randint(1, 999), chance.randint(1, 99_999)])

    rates = [
        Rate(week, amount(), amount(), amount(), chance.choice([None, amount()]), chance.random() < 0.5)
        for week in (1, 3)
    ]
    places = [
        chance.choice([PlacePrize(amount() // 9), PlacePrize(percent=Decimal(chance.randint(0, 4000)) / 100)])
        for _ in range(chance.randint(0, 6))
    ]
    specials = [
        Special(
            award, [amount() // 9 for _ in range(chance.randint(1, 5))], chance.choice(["", "", "Seniors"])
        )
        for award in chance.sample(list(kinds.AWARDS), chance.randint(0, 5))
    ]
    ledger = []
    for kind in chance.choices(kinds.DUES_KINDS, k=12):
        player = chance.choice(facts.registrations).player if kind in kinds.OF_BOWLERS else None
        ledger.append(MoneyLine(len(ledger) + 1, night(1), kind, amount() // 9, player))
        ledger += [ledger[-1].reversed_as(len(ledger) + 1)] * (chance.random() < 0.2)
    money = MoneyFacts("USD", rates, PrizeList(places, specials), ledger)
    return keep_books(
        replay(facts), money, minimum_games=chance.randint(0, 3), week=chance.choice([None, None, 0])
    )


@settings(max_examples=250)
@given(seeds)
def test_every_cent_of_the_fund_goes_to_exactly_one_place(seed):
    books = random_books(seed)
    payout, totals = books.payout, books.totals
    charges = sum(account.charged for account in books.accounts.values())
    income = totals["income"] + totals["from_side_action"]
    assert books.fund == charges - books.lineage - books.secretary + income - totals["expense"]
    assert min(books.prizes.values()) >= 0
    if payout.over:
        assert not any(books.prizes.values())
        return
    assert payout.special_money + payout.place_money + payout.point_money == books.fund
    assert sum(books.prizes.values()) == books.fund
    for team in payout.teams.values():
        assert sum(share.amount for share in team.shares.values()) == team.prize
        if payout.points:
            assert abs(team.point_money - payout.point_money * team.points.weight / payout.points) <= 1


@given(seeds)
def test_every_working_adds_up_to_its_figure_and_the_books_balance(seed):
    books = random_books(seed)
    assert list(books_faults(books)) == []
    assert workings.fund_working(books).total == workings.sharing_working(books).total == books.fund
    assert workings.cash_working(books).total == workings.settlement_working(books).total == books.cash
    for player, account in books.accounts.items():
        assert workings.account_working(books, player).total == account.balance
        assert workings.net_working(books, player).total == books.due(player)
    for team in books.payout.teams.values():
        assert workings.team_working(books, team).total == team.prize
    projection = project(books, books.money.prizes)
    assert {each.total for each in workings.projection_workings(books, projection)} == {projection.fund}
    payees = [player for _, players in books.payees() for player in players]
    assert sorted(payees) == sorted({*payees, *(each for each in books.accounts if books.due(each))})
