import pytest
from hypothesis import given
from hypothesis import strategies as st

from leagues.lanes.rules.chase import cheer, needed_to_win, winners
from leagues.rules.match.record import GameRecord
from leagues.rules.match.turns import KEYPAD, SheetLine, correct_frame, legal_keys, next_up, read_key
from scoring import VARIANTS, BowlingGame, InvalidGame, Roll


def line(notation, position=1, scoring="standard", **fields):
    rolls = BowlingGame.from_notation(notation, scoring).rolls
    record = GameRecord(position, rolls=rolls, **fields).checked(scoring)
    return SheetLine(position, 1, position, f"Bowler {position}", scoring, record)


def lines(*notations):
    return [line(notation, position) for position, notation in enumerate(notations, 1)]


@pytest.mark.parametrize(
    ("notations", "chosen", "position"),
    [
        (["", ""], None, 1),
        (["X", ""], None, 2),
        (["", "7"], None, 2),
        (["X X", "X X", ""], None, 3),
        (["7", ""], 2, 2),
        (["X" * 12, "X"], 1, 2),
    ],
)
def test_who_is_up(notations, chosen, position):
    assert next_up(lines(*notations), chosen).position == position


def test_a_late_bowler_waits_for_their_first_frame():
    late = line("", 1, status="partial", first_frame=3)
    assert next_up([late, line("X", 2)], None).position == 2
    assert next_up([late, line("X X", 2)], None) is late


@given(st.sampled_from(list(VARIANTS)), st.randoms(use_true_random=False))
def test_the_keypad_offers_exactly_the_keys_that_the_engine_takes(scoring, random):
    def is_taken(key):
        try:
            return bool(read_key(game, key))
        except InvalidGame:
            return False

    game = BowlingGame(scoring=scoring)
    while not game.is_finished:
        assert set(legal_keys(game)) == set(filter(is_taken, KEYPAD))
        game.roll(read_key(game, random.choice(legal_keys(game))))


@pytest.mark.parametrize(
    ("before", "frame", "text", "after"),
    [
        ("X 9- 8/", 1, "72", "72 9- 8/"),
        ("72 9- 8/", 1, "10", "X 9- 8/"),
        ("72 9- 8", 2, "0 10", "72 -/ 8"),
        ("72 9- 8", 3, "s7", "72 9- S7"),
        ("X X X X X X X X X XXX", 10, "81", "X X X X X X X X X 81"),
    ],
)
def test_a_correction_leaves_other_frames_alone(before, frame, text, after):
    assert BowlingGame(correct_frame(line(before), frame, text).rolls).notation == after


@pytest.mark.parametrize(
    ("frame", "text", "fault"),
    [
        (1, "7", "needs another ball"),
        (1, "X7", "complete before the 7"),
        (1, "65", "more than 10"),
        (1, " ", "enter the balls"),
        (4, "X", "has not been bowled"),
    ],
)
def test_an_impossible_correction_says_why(frame, text, fault):
    with pytest.raises(InvalidGame, match=fault):
        correct_frame(line("X 9- 8/"), frame, text)


def test_a_correction_keeps_the_pins_of_unchanged_balls_only():
    first, second = Roll(8, leave={7, 10}), Roll(1, leave={7})
    bowled = SheetLine(1, 1, 1, "Ann", "standard", GameRecord(1, rolls=(first, second)))
    assert correct_frame(bowled, 1, "8/").rolls == (first, Roll(2))
    assert correct_frame(bowled, 1, "71").rolls == (Roll(7), Roll(1))


NINETY = "9- " * 10


@pytest.mark.parametrize(
    ("own", "rival", "words"),
    [
        ("9- " * 6, NINETY, ""),
        ("9- " * 9, NINETY, "needs 10 to win"),
        ("X " * 9, NINETY, "cannot be caught"),
        ("1- " * 9, NINETY, "cannot catch up"),
        ("9- " * 9 + "9", "9- " * 9 + "9/-", "needs 2 to win"),
        ("9- " * 9, "9- " * 9 + "XXX", "needs 30 to tie"),
        ("9- " * 9, "9- " * 9, "needs 1 to lead"),
        ("9- " * 8 + "X", "9- " * 8, "leads by 10"),
    ],
)
def test_what_it_takes_to_win(own, rival, words):
    sheet = lines(own, rival)
    assert needed_to_win(sheet[0], sheet) == words


def test_there_is_no_winner_until_everyone_has_finished():
    assert winners(lines("X" * 12, "X")) == []
    assert [each.position for each in winners(lines(NINETY, "1- " * 10, NINETY))] == [1, 3]


@pytest.mark.parametrize(
    ("notation", "words"),
    [
        ("X X", ""),
        ("9- X X X", "Turkey!"),
        ("X X X X", ""),
        ("X X X 7", ""),
        ("X" * 12, "300! A perfect game"),
    ],
)
def test_cheers(notation, words):
    assert cheer(BowlingGame.from_notation(notation)) == words
