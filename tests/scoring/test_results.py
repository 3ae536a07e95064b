import copy
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import scoring
from scoring import VARIANTS, BowlingGame, IllegalRoll, InvalidGame, Roll

NINE_EMPTY = [0, 0] * 9


@pytest.mark.parametrize(
    ("rolls", "scoring", "result"),
    [
        ([0] * 20, "standard", 0),
        ([10] * 12, "standard", 300),
        ([5] * 21, "standard", 150),
        ([0, 10, 4, 2] + [0] * 16, "standard", 20),
        ([*NINE_EMPTY, 10, 6, 4], "standard", 20),
        ([*NINE_EMPTY, 10, 10, 6], "standard", 26),
        ([9] * 12, "no-tap-9", 300),
        ([0, 9] * 10, "no-tap-9", 90),
        ([8, 1] * 10, "no-tap-9", 90),
        ([8, 9, 10] * 4, "no-tap-8", 300),
        ([*NINE_EMPTY, 7, 3, 8], "no-tap-8", 20),
        ([10] * 10, "current-frame", 300),
        ([7, 3] * 10, "current-frame", 170),
    ],
)
def test_a_finished_game_has_a_result(rolls, scoring, result):
    assert BowlingGame(rolls, scoring).result == result


@pytest.mark.parametrize("rolls", [[], [3], NINE_EMPTY, [*NINE_EMPTY, 10, 10], [*NINE_EMPTY, 4, 6]])
def test_an_unfinished_game_has_none(rolls):
    with pytest.raises(InvalidGame, match=r"^invalid number of frames: "):
        _ = BowlingGame(rolls).result


@pytest.mark.parametrize(
    ("rolls", "roll", "message"),
    [
        ([10, 6], 5, "frame 2, ball 2: 6 and 5 is more than 10 pins"),
        ([*NINE_EMPTY, 10, 6], 10, "frame 10, ball 3: 6 and 10 is more than 10 pins"),
        ([0] * 20, 0, "frame 10, ball 3: .* already over"),
        ([], 11, "11 is not a whole number"),
        ([], -1, "-1 is not a whole number"),
        ([], True, "True is not a whole number"),
        ([], 1.0, "1.0 is not a whole number"),
        ([], "7", "'7' is not a whole number"),
        ([], [7], "is not a whole number"),
        pytest.param([], 10**5000, "a huge number", id="huge"),
        ([], Roll(4, foul=True), "a foul scores 0"),
        ([], Roll(9, split=True), "cannot leave a split"),
        ([3], Roll(4, split=True), "only a ball at a full rack"),
        ([], Roll(7, leave={7, 10}), "7 of 10 pins cannot leave 2"),
        ([Roll(8, leave={7, 10})], Roll(1, leave={4}), "pin 4 is already down"),
    ],
)
def test_an_illegal_ball_is_refused_and_changes_nothing(rolls, roll, message):
    game = BowlingGame(rolls)
    before = (game.rolls, game.score, game.next_ball, game.frames)
    with pytest.raises(IllegalRoll, match=message):
        game.roll(roll)
    assert (game.rolls, game.score, game.next_ball, game.frames) == before


def test_an_unknown_variant_lists_the_known_ones():
    with pytest.raises(InvalidGame, match=", ".join(VARIANTS)):
        BowlingGame(scoring="candlepin")


@pytest.mark.parametrize("duplicate", [copy.copy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_is_its_own_game(duplicate):
    game = BowlingGame([9, 3], "no-tap-9")
    other = duplicate(game)
    other.roll(7)
    assert (game.notation, other.notation) == ("X 3", "X 3/")
    assert repr(other) == "BowlingGame.from_notation('X 3/', scoring='no-tap-9')"


def test_the_engine_and_its_readers_import_no_django():
    script = "import sys, scoring.readers, scoring.stats, scoring.sheet; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_the_engine_imports_only_the_standard_library():
    script = "import scoring, scoring.stats, scoring.sheet, scoring.text"
    root = Path(scoring.__file__).parent.parent
    assert subprocess.run([sys.executable, "-S", "-c", script], cwd=root).returncode == 0
