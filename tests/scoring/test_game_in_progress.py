from itertools import combinations

import pytest

from scoring import BowlingGame, IllegalRoll, Roll, is_split

ALL_PINS = set(range(1, 11))
play = BowlingGame.from_notation


def test_a_frame_has_no_total_until_its_bonus_is_bowled():
    game = play("81 X X 7")
    assert [frame.total for frame in game.frames] == [9, 36, None, None]
    assert [frame.is_complete for frame in game.frames] == [True, True, True, False]
    assert [game.score_through(frame) for frame in (0, 1, 3, 10)] == [0, 9, 53, 60]
    game.roll(2)
    assert [frame.total for frame in game.frames] == [9, 36, 55, 64]


def test_a_foul_scores_nothing_and_ten_after_it_is_a_spare():
    game = BowlingGame([Roll(0, foul=True), 10, 6, Roll(0, foul=True)])
    assert [(frame.marks, frame.total) for frame in game.frames] == [(("F", "/"), 16), (("6", "F"), 22)]
    assert (game.frames[0].is_spare, game.frames[0].is_strike) == (True, False)


def test_a_no_tap_strike_keeps_its_real_count_and_is_no_split():
    frame = BowlingGame([Roll(8, leave={7, 10})], "no-tap-8").frames[0]
    assert (frame.rolls[0].pins, frame.marks, frame.splits) == (8, ("X",), (False,))


@pytest.mark.parametrize(
    ("notation", "next_ball", "count", "standing", "is_full_rack", "best"),
    [
        ("", (1, 1), 10, ALL_PINS, True, 300),
        ("-", (1, 2), 10, ALL_PINS, False, 290),
        ("F", (1, 2), 10, ALL_PINS, False, 290),
        ("X 7", (2, 2), 3, None, False, 280),
        ("X" * 10, (10, 2), 10, ALL_PINS, True, 300),
        ("X" * 10 + "4", (10, 3), 6, None, False, 284),
        ("X" * 12, None, 0, set(), False, 300),
    ],
)
def test_what_faces_the_next_ball(notation, next_ball, count, standing, is_full_rack, best):
    game = play(notation)
    assert (game.next_ball, game.pins_standing, game.standing) == (next_ball, count, standing)
    assert (game.is_full_rack, game.best_possible) == (is_full_rack, best)


def test_the_pin_deck_works_out_counts_and_splits():
    game = BowlingGame()
    game.roll(game.read_leave([4, 6, 7]))
    assert (game.standing, game.frames[0].splits) == ({4, 6, 7}, (True,))
    game.roll(game.read_leave([6, 7]))
    assert game.notation == "S71"


def test_the_pin_deck_can_follow_a_bare_count():
    assert play("7").read_leave([10]) == Roll(2, leave=frozenset({10}))


@pytest.mark.parametrize(
    ("rolls", "leave", "message"),
    [
        ([Roll(9, leave={10})], [7], "frame 1, ball 2: pin 7 is already down"),
        ([9], [7, 10], "2 pins cannot be left from 1"),
        ([], [11], "there is no pin 11"),
        ([], ["7"], "there is no pin '7'"),
        ([10] * 12, [], "already over"),
    ],
)
def test_the_pin_deck_refuses_impossible_leaves(rolls, leave, message):
    with pytest.raises(IllegalRoll, match=message):
        BowlingGame(rolls).read_leave(leave)


@pytest.mark.parametrize("leave", [(7, 10), (3, 10), (7, 9), (5, 6), (2, 3), (4, 6, 7, 10)])
def test_splits(leave):
    assert is_split(leave)


@pytest.mark.parametrize("leave", [(), (10,), (2, 8), (1, 2, 10), (6, 10), (3, 5, 6)])
def test_sleepers_washouts_and_clusters_are_not_splits(leave):
    assert not is_split(leave)


def test_459_leaves_are_splits():
    assert sum(is_split(leave) for size in range(11) for leave in combinations(ALL_PINS, size)) == 459


def test_a_split_needs_real_pins():
    with pytest.raises(ValueError, match="1 to 10"):
        is_split([0, 7])
