import datetime
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leagues.demo.generated.simulator import bowl_game
from leagues.rules.averages import Pinfall
from leagues.rules.careers import Figures, Night, missed_spares
from scoring import VARIANTS, BowlingGame, Roll

DAY = datetime.date(2026, 9, 8)
TEN_PIN, BUCKET = frozenset({10}), frozenset({2, 4, 5, 8})
LEAVES_TEN = Roll(9, leave=TEN_PIN)
GUTTERS = [0, 0]


def figures(*nights, games=(), length=3, carried=(0, 0)):
    nights = [
        Night(DAY, totals if isinstance(totals, dict) else dict(enumerate(totals, 1))) for totals in nights
    ]
    return Figures.of(nights, games, series_length=length, carried=Pinfall(*carried))


def test_highs_and_counts():
    found = figures([200, 199, 201], [150, 160, 289], {1: 300, 3: 300}, carried=(100, 1))

    assert (found.pinfall, found.pinfall.average) == (Pinfall(1899, 9), 211)
    assert (found.high_game, found.games_200) == (300, 5)
    assert (found.high_series, found.series_600) == ({3: 600}, 1)
    assert {n: each.average for n, each in found.by_game_number.items()} == {1: 216, 2: 179, 3: 263}


def test_a_longer_series_is_kept_apart_and_is_no_600():
    career = Figures.total([figures([190] * 3), figures([160] * 4, length=4), figures([150] * 3)])
    assert (career.high_series, career.series_600) == ({3: 570, 4: 640}, 0)


@pytest.mark.parametrize(
    ("scoring", "rolls", "cost"),
    [
        ("standard", [LEAVES_TEN, 0, 7, 0, *GUTTERS * 8], 1 + 7),
        ("standard", [10, LEAVES_TEN, 0, 10, *GUTTERS * 7], 1 + 1 + 10),
        ("standard", [*GUTTERS * 9, LEAVES_TEN, 0], 1 + 9),
        ("standard", [*GUTTERS * 9, 10, LEAVES_TEN, 0], 1),
        ("current-frame", [LEAVES_TEN, 0, 10, *GUTTERS * 8], 1 + 9),
    ],
)
def test_a_miss_costs_its_pins_and_the_bonuses_lost(scoring, rolls, cost):
    assert list(missed_spares(BowlingGame(rolls, scoring))) == [(TEN_PIN, cost)]


def test_a_leave_with_no_second_ball_is_no_miss():
    assert not list(missed_spares(BowlingGame([*GUTTERS * 9, LEAVES_TEN, 1, LEAVES_TEN])))
    assert not list(missed_spares(BowlingGame([LEAVES_TEN] * 12, "no-tap-9")))


def test_the_costliest_leave_need_not_be_the_commonest():
    game = BowlingGame([LEAVES_TEN, 1, LEAVES_TEN, 0, Roll(6, leave=BUCKET), 1, 10, *GUTTERS * 6])
    found = figures([game.score], games=[game])

    assert [(leave.pins, leave.tally.made, leave.cost) for leave in found.commonest_leaves(5)] == [
        (TEN_PIN, 1, 7),
        (BUCKET, 0, 13),
    ]
    assert found.costliest_leave.pins == BUCKET


@given(st.integers(), st.sampled_from(list(VARIANTS)), st.integers(0, 6))
def test_a_career_is_the_same_however_it_is_cut_into_seasons(seed, scoring, cut):
    chance = Random(seed)
    games = [bowl_game(chance, 160, scoring=scoring) for _ in range(6)]

    def of(some):
        return figures(*([game.score] for game in some), games=some, length=1)

    whole = of(games)
    assert Figures.total([of(games[:cut]), of(games[cut:])]) == whole
    misses = sum(tally.chances - tally.made for tally in whole.stats.leaves.values())
    assert misses == sum(len(list(missed_spares(game))) for game in games)
