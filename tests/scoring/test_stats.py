import pytest

from scoring import BowlingGame, Roll
from scoring.stats import Stats, Tally

play = BowlingGame.from_notation


def test_a_game_is_counted():
    stats = Stats.of(play("X 9/ 9- S81 S7/ X F/ 72 X XX7"))
    assert (stats.strikes, stats.spares) == (Tally(5, 12), Tally(3, 6))
    assert (stats.single_pins, stats.splits) == (Tally(1, 2), Tally(1, 2))
    assert (stats.open_frames, stats.clean_games) == (Tally(3, 10), Tally(0, 1))
    assert (stats.first_ball_average, stats.spares.percent) == (97 / 12, 50)


@pytest.mark.parametrize(
    ("tenth", "strikes", "spares"),
    [
        ("X7/", Tally(10, 11), Tally(1, 1)),
        ("X72", Tally(10, 11), Tally(0, 1)),
        ("9/7", Tally(9, 11), Tally(1, 1)),
    ],
)
def test_a_tenth_with_a_third_ball_is_clean(tenth, strikes, spares):
    stats = Stats.of(play("X " * 9 + tenth))
    assert (stats.strikes, stats.spares, stats.clean_games) == (strikes, spares, Tally(1, 1))


def test_a_leave_is_a_chance_only_once_it_is_shot_at():
    stats = Stats.of(play("X 9"))
    assert (stats.spares, stats.open_frames, stats.clean_games) == (Tally(), Tally(0, 1), Tally())


def test_games_add_up_leave_by_leave():
    ten_pin, bedposts = Roll(9, leave={10}), Roll(8, leave={7, 10})
    games = [BowlingGame([ten_pin, 1, bedposts, 1]), BowlingGame([ten_pin, 0, 9, 1])]
    total = sum(map(Stats.of, games), Stats())
    assert total == Stats.of(games)
    assert total.leaves == {frozenset({10}): Tally(1, 2), frozenset({7, 10}): Tally(0, 1)}


def test_no_games_give_no_rates():
    assert (Stats().strikes.percent, Stats().first_ball_average) == (None, None)
