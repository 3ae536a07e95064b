import pytest

from scoring.readers import Fault, InvalidFile, read_games
from tests.scoring.readers.samples import BY_PLAYER, CARD, OMAR, RENEE, SCORES, card, faults, scores


def with_frame(number, line):
    return card(second=[*OMAR[: number - 1], line, *OMAR[number:]])


def test_marks_stand_for_numbers():
    marks = ["9 /", "x", "F 7", "S8 1", "X", "X", "– X", "6-", "X", "X7/"]
    assert scores(card(marks, count="Players: 2")) == SCORES


@pytest.mark.parametrize("names", [("7", "42"), ("Lee, Kim", '"Ace" Roy'), ("#1", "X"), ("Team 1", "A: 9")])
def test_any_name_is_kept_as_written(names):
    assert [name for name, _ in scores(card(names=names))] == list(names)


@pytest.mark.parametrize(
    ("frame", "line", "message"),
    [
        (3, "6 5", "6 and 5 is more than 10 pins"),
        (3, "10 0", "a strike ends the frame"),
        (3, "3 3 3", "too many balls"),
        (3, "7", "the second ball is missing"),
        (3, "11", "'11' is not a ball"),
        (3, "-1", "'-1' is not a ball"),
        (3, "|", "this line has no balls"),
        (1, "ten", "'ten' is not a ball"),
        (10, "10 4", "a fill ball is missing"),
        (10, "6 4", "the fill ball is missing"),
        (10, "6 3 1", "the fill ball was not earned"),
        (10, "10 5 6", "5 and 6 is more than 10 pins"),
        (10, "X X X X", "too many balls"),
    ],
)
def test_a_bad_frame_is_named_by_line_player_and_frame(frame, line, message):
    assert faults(with_frame(frame, line)).startswith(f"line {3 + 2 * frame}: Omar, frame {frame}: {message}")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (card(count="3"), "line 1: the player count is 3, but 2 names follow it"),
        (card(count="1"), "line 1: the player count is 1, but 2 names follow it"),
        (card(count="0"), "line 1: the player count must be at least 1"),
        (card(names=["Omar"]) + "10\n", "the player count is 2, but 1 name follows it"),
        (card(count="two"), "there is no player count"),
        (card(["10"] * 10, count=""), "there is no player count"),
        (card(RENEE[:9], OMAR[:9]), "line 21: Renée, frame 10: invalid number of frames"),
        (CARD + "10\n", "line 24: invalid number of frames"),
        (
            CARD.replace("8 2", "Pizza\n8 2"),
            "line 15: invalid number of frames: expected 20 frame lines, found 21",
        ),
        (card(names=["Renée", "Rene\u0301e"]), "this name is used twice (first on line 2)"),
    ],
    ids=range(10),
)
def test_a_card_of_the_wrong_shape_is_refused(text, message):
    assert message in faults(text)


def test_current_frame_scoring_has_no_fill_balls():
    assert "no fill ball" in faults(card(second=[*OMAR[:9], "8 2 5"]), scoring="current-frame")


def test_the_other_order_is_offered_and_never_guessed():
    assert "use --order by-player" in faults(BY_PLAYER)
    assert "use --order by-frame" in faults(CARD, order="by-player")
    assert scores(BY_PLAYER, order="by-player") == SCORES


def test_a_card_valid_in_both_orders_is_by_frame_unless_its_layout_says_otherwise():
    first, second = "1 1\n" * 10, "2 2\n" * 10
    assert scores(f"2\nA\nB\n{first}{second}") == [("A", 30), ("B", 30)]
    in_blocks = f"2\nA\nB\n\n{first}\n{second}"
    assert "valid in either order" in faults(in_blocks)
    assert scores(in_blocks, order="by-player") == [("A", 20), ("B", 40)]


def test_faults_are_listed_up_to_a_cap_with_the_files_own_line_numbers():
    with pytest.raises(InvalidFile) as caught:
        read_games(("Title\n\n6\nA\nB\nC\nD\nE\nF2F2\n" + "9 9\n" * 60).encode())
    assert caught.value.faults[1] == Fault("9 and 9 is more than 10 pins", 11, "B", 1)
    assert (len(caught.value.faults), caught.value.has_more) == (50, True)


def test_line_numbers_hold_through_a_long_file():
    names = "".join(f"Bowler {number}\r\n" for number in range(3000))
    text = f"3000\r\n{names}" + "3 4\r\n" * 29_999 + "8 8"
    assert faults(text) == "line 33001: Bowler 2999, frame 10: 8 and 8 is more than 10 pins"
