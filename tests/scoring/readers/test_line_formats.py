import pytest

from scoring import BowlingGame
from scoring.readers import write_games
from tests.scoring.readers.samples import BALL_PER_LINE, GAME_PER_LINE, NOTATION, faults, scores

TENS = ",10" * 12


@pytest.mark.parametrize(
    ("line", "name"),
    [
        (f"Lee, Kim{TENS}", "Lee, Kim"),
        (f'"Lee, ""Ace"" Kim"{TENS}', 'Lee, "Ace" Kim'),
        (f"Team 1: Kim{TENS}", "Team 1: Kim"),
        ("Team 1: Kim: XXXXXXXXXXXX", "Team 1: Kim"),
        ("Lee, Kim: X, X, X, X, X, X, X, X, X, XXX", "Lee, Kim"),
        ('"Kim: X, X, X, X, X, X, X, X, X, XXX",,', "Kim"),
        ("#1 Fan\tX X X X X X X X X XXX", "#1 Fan"),
        (f"7{TENS}", "7"),
        ("Bowler" + ",10," * 9 + ",10,10,10", "Bowler"),
    ],
)
def test_a_name_is_told_from_its_game(line, name):
    assert scores(line) == [(name, 300)]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Kim: X 7/", "Kim, frame 3: invalid number of frames"),
        ("Kim: 72", "Kim, frame 2: invalid number of frames"),
        ("Bowler 1,7,3", "Bowler 1, frame 2: invalid number of frames"),
        ("Kim: XXXXXXXXXXX", "Kim, frame 10: invalid number of frames: a fill ball is missing"),
        ("Kim: XXXXXQXXXXXX", "Kim, frame 6: 'Q' is not a ball"),
        (f"Kim: {NOTATION} and that was by far the best game of my whole long life", "Kim, frame 10"),
        ("Kim: 9/ X -7 oops", "Kim, frame 4: 'O' is not a ball"),
        (f"Kim: {NOTATION}Lee: {NOTATION}", "this looks like two games"),
        (f"Kim {NOTATION}", "expected a name and a game"),
        (f"Kim,11{TENS[3:]}", "Kim, frame 1: '11' is not a ball"),
        (f"Kim,0,,10{TENS[3:]}", "Kim, frame 1: a ball's cell is empty"),
        (f"0{TENS}", "0 could be a name or the first ball"),
    ],
)
def test_a_bad_first_game_is_never_taken_for_a_title(line, message):
    assert faults(f"{line}\n{GAME_PER_LINE}").startswith(f"line 1: {message}")


def test_a_name_has_one_game():
    assert "line 3: Omar: this name is used twice (first on line 2)" in faults(f"{GAME_PER_LINE}Omar{TENS}")


@pytest.mark.parametrize("name", ["Lane 4", "7", "X", "Lee, Kim"])
def test_a_ball_follows_any_name(name):
    assert scores(f"{name}  F\n{name} 10\n" + f"{name} x\n" * 11) == [(name, 290)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (BALL_PER_LINE.replace("\t9", "\t12", 1), "line 1: Renée, frame 1: '12' is not a ball"),
        (BALL_PER_LINE.replace("\t1\n", "\t2\n", 1), "line 2: Renée, frame 1: 9 and 2 is more than 10 pins"),
        (BALL_PER_LINE + "Omar 3", "line 36: Omar, frame 10: invalid number of frames"),
        (BALL_PER_LINE + "Omar", "line 36: expected a name and one ball"),
        ("Kim 10\n" + BALL_PER_LINE, "line 1: Kim, frame 2: invalid number of frames"),
    ],
    ids=range(5),
)
def test_a_bad_ball_is_one_fault(text, message):
    [fault] = faults(text).splitlines()
    assert fault.startswith(message)


@pytest.mark.parametrize(
    "name",
    [
        "Kim",
        "a: b",
        "Lee, Kim",
        '"Ace"',
        "# 1",
        "2",
        "X",
        "scoring",
        "sep=;",
        "=1+1",
        "Name",
        "Kim:",
        "X " * 11 + "X",
    ],
)
def test_a_written_file_reads_back(name):
    text = write_games([(name, BowlingGame([9] * 12, "no-tap-9"))])
    assert scores(text) == [(name, 300)]


def test_namesakes_are_told_apart_and_unfinished_games_become_comments():
    game = BowlingGame.from_notation(NOTATION)
    text = write_games([("Kim", game), ("kim", game), ("Kim (2)", game), ("Late", BowlingGame([10]))])
    assert scores(text) == [("Kim", 162), ("kim (3)", 162), ("Kim (2)", 162)]
    assert text.endswith("# unfinished: Late: X\n")


def test_a_file_has_one_scoring():
    with pytest.raises(ValueError, match="same scoring"):
        write_games([("A", BowlingGame()), ("B", BowlingGame(scoring="no-tap-8"))])
