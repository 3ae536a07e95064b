import pytest

from scoring import BowlingGame, IllegalRoll, Roll, UnreadableNotation

GAME = "9/ X F7 S81 X X -/ 6- X X7/"
play = BowlingGame.from_notation


@pytest.mark.parametrize(
    "text",
    [
        GAME,
        GAME.lower(),
        GAME.replace(" ", ""),
        GAME.replace(" ", ", "),
        GAME.replace(" ", "\xa0"),
        GAME.replace("-", "–").replace("X", "×").replace("7", "７"),
        GAME.replace("-", "0"),
        GAME.replace("S8", "8S"),
        GAME.replace("S8", "8S").replace(" ", ""),
        GAME.replace("S8", "(8)"),
        GAME.replace("S8", "⑧"),
        "|9/|X|F7|S81|X|X|-/|6-|X|X||7/",
        "9 1 10 F 7 S8 1 10 10 0 10 6 0 10 10 7 3",
        "9 / X F 7 S8 1 X X - / 6 - X X7/",
    ],
)
def test_every_spelling_is_the_same_game(text):
    assert play(text).notation == GAME


@pytest.mark.parametrize(
    ("text", "scoring", "written"),
    [
        ("72S8/", "standard", "72 S8/"),
        ("XS8/", "standard", "X S8/"),
        ("8S/", "standard", "S8/"),
        ("9S81", "no-tap-9", "X S81"),
        ("9 9 9 72", "no-tap-9", "X X X 72"),
        ("10 10", "standard", "X X"),
        ("01 01", "standard", "-1 -1"),
    ],
)
def test_marks_are_read_in_context(text, scoring, written):
    assert play(text, scoring).notation == written


@pytest.mark.parametrize(
    ("text", "scoring", "message"),
    [
        ("7/ 10 9-", "standard", "frame 2, ball 1: 10 is ambiguous"),
        ("X 10 X", "standard", "ambiguous"),
        ("7/109-", "standard", "ambiguous"),
        ("X 7 9- X", "standard", "frame 2, ball 2: this frame needs a second ball"),
        ("X7 2 X", "standard", "'X7' is not a whole frame"),
        ("9- 72", "no-tap-9", "'9-' is not a whole frame"),
        ("3 4 11 5 2", "standard", "'11' is not a ball"),
        ("3 4 10 -1 5", "standard", "'-1' is not a ball"),
        ("3 4 NaN 5", "standard", "'NAN' is not a ball"),
        ("X 7?", "standard", "frame 2, ball 2: '\\?' is not a ball"),
        (" " * 1001, "standard", "at most 1,000 characters"),
    ],
)
def test_doubtful_text_is_refused(text, scoring, message):
    with pytest.raises(UnreadableNotation, match=message):
        play(text, scoring)


@pytest.mark.parametrize(
    ("before", "key", "roll"),
    [("", "x", Roll(10)), ("3", "/", Roll(7)), ("-", "10", Roll(10)), ("", "f", Roll(0, foul=True))],
)
def test_a_key_is_read_as_the_next_ball_without_bowling_it(before, key, roll):
    game = play(before)
    assert game.read_mark(key) == roll
    assert game.notation == before


@pytest.mark.parametrize(
    ("before", "key", "message"),
    [
        ("X", "/", "frame 2, ball 1: a spare needs a ball before it"),
        ("-", "x", "frame 1, ball 2: a strike needs the first ball"),
        ("8", "3", "8 and 3 is more than 10 pins"),
        ("X" * 12, "x", "already over"),
    ],
)
def test_an_illegal_key_says_why(before, key, message):
    with pytest.raises(IllegalRoll, match=message):
        play(before).read_mark(key)
