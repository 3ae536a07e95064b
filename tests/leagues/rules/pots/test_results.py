import pytest

from tests.pots import result, terms

EIGHT = [list(range(1, 9))]


def prizes(pot):
    return {player: stake.prize for player, stake in pot.stakes.items() if stake.prize}


def waiting(pot):
    return {player for player, stake in pot.stakes.items() if stake.is_waiting}


def bracket(games, /, draw=EIGHT, **more):
    """Unless `games` says otherwise, the lower number wins each game."""
    field = {player: [200 - player] * 3 for places in draw for player in places if player}
    return result(terms(**more), field | games, draw=draw)


def test_a_bracket_pays_its_finalists_and_leaves_the_rest_to_the_house():
    pot = bracket({})
    assert (prizes(pot), pot.taken, pot.house) == ({1: 2500, 5: 1000}, 4000, 500)


def test_reverse_brackets_begin_with_the_last_game():
    assert prizes(bracket({2: [250, 250, 100]}, games=(3, 2, 1))) == {1: 2500, 5: 1000}
    assert prizes(bracket({2: [250, 250, 100]})) == {5: 2500, 2: 1000}


@pytest.mark.parametrize(
    ("ties", "second", "expected"),
    [
        ("both", [199, 150, 300], {1: 2500, 5: 1000}),
        ("both", [199, 199, 150], {1: 2500, 5: 1000}),
        ("both", [199, 199, 195], {1: 2500, 2: 500, 5: 500}),
        ("next-game", [199, 199, 195], {1: 2500, 5: 1000}),
        ("next-game", [199, 200, 100], {5: 2500, 2: 1000}),
        ("next-game", [199, 199, 199], {1: 1750, 2: 1750}),
    ],
)
def test_ties(ties, second, expected):
    assert prizes(bracket({2: second}, ties=ties)) == expected


def test_a_bye_needs_no_score_and_takes_one_fee_off_the_first_prize():
    pot = bracket({1: ["m", 199, 199]}, [[1, None, 3, 4, 5, 6, 7, 8]], byes=True)
    assert (prizes(pot), pot.taken, pot.house) == ({1: 2000, 5: 1000}, 3500, 500)


def test_a_percentage_is_of_the_brackets_own_fees():
    pot = bracket({}, [[1, None, 3, 4, 5, 6, 7, 8]], byes=True, prizes=("70%", "20%"))
    assert prizes(pot) == {1: 2450 - 500, 5: 700}


def test_only_what_depends_on_a_missing_game_waits():
    games = {player: [200 - player] * 3 for player in range(1, 10)} | {9: [None] * 3}
    entries = dict.fromkeys(range(1, 8), 2) | {8: 1, 9: 3}
    pot = result(terms(), games, entries=entries, draw=[*EIGHT, [1, 2, 3, 4, 5, 6, 7, 9]])
    assert (prizes(pot), waiting(pot), pot.house) == ({1: 2500, 5: 1000}, {1, 5, 7, 9}, None)
    assert pot.stakes[9].refund == 1000


def test_nothing_is_owed_while_sales_are_open():
    pot = result(terms("high"), {1: [200], 2: [100]}, is_selling=True)
    assert (prizes(pot), waiting(pot)) == ({}, {1, 2})


def test_a_missed_game_has_no_handicap():
    pot = result(terms("high", handicap=True), {1: [200, "m"], 2: [120, 120]}, handicaps={1: 30})
    assert pot.field.totals == {(1,): 230, (2,): 240}


def test_a_high_pot_adds_up_the_best_games():
    pot = result(terms("high", best=2), {1: [200, 100, 200], 2: [190, 190, 190]})
    assert prizes(pot) == {1: 2500, 2: 1000}


@pytest.mark.parametrize(("rounding", "each", "house"), [("down", 300, 100), ("up", 400, -200)])
def test_those_who_are_level_share_their_places_rounded_once(rounding, each, house):
    pot_terms = terms("high", 1000, (3000, "12.5%", 450), unit=100, rounding=rounding)
    pot = result(pot_terms, {1: [200], 2: [150], 3: [150], 4: [150]})
    assert (prizes(pot), pot.house) == ({1: 3000, 2: each, 3: each, 4: each}, house)


def test_an_eliminators_line_is_the_median_rounded_up():
    games = {1: [200, 150, 100], 2: [181, 151, 90], 3: [180, 300, 300], 4: [100, None, None]}
    pot = result(terms("eliminator"), games)
    assert (pot.field.lines, pot.field.out) == ([181, 151], {3: 1, 4: 1, 1: 2})
    assert (prizes(pot), waiting(pot)) == ({2: 2500}, set())


def test_a_second_life_outlasts_one_bad_game():
    games = {1: [200, 200, 100], 2: [150, 190, 200], 3: [160, 100, 300], 4: [100, 100, 300]}
    assert prizes(result(terms("eliminator", lives=2), games)) == {3: 2500, 2: 1000}


def test_an_eliminator_draws_no_line_until_everyone_in_it_has_bowled():
    pot = result(terms("eliminator"), {1: [200, 200], 2: [100, 100], 3: [None, None]})
    assert (pot.field.lines, waiting(pot)) == ([], {1, 2, 3})


def test_a_pairs_prize_is_halved_before_it_is_rounded_and_the_odd_one_is_refunded():
    games = {player: [100 + player] for player in range(1, 5)} | {5: [None]}
    pot = result(terms("mystery-doubles", prizes=("55%", 301), unit=100), games, draw=[[1, 2], [3, 4]])
    assert (prizes(pot), pot.stakes[5].refund, pot.house) == ({3: 500, 4: 500, 1: 100, 2: 100}, 500, 800)
