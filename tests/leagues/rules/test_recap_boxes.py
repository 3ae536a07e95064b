from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leagues.rules.averages import in_force
from leagues.rules.facts import GameFacts, RegistrationFacts
from leagues.rules.match.recap_boxes import box_text, doubt_about, read_box
from leagues.rules.match.record import GameRecord
from leagues.rules.match.results import Score
from leagues.rules.settings import Rules
from scoring import InvalidGame

EMPTY = GameRecord(1)
GAME = "X 7/ 9- X -8 8/ F6 X X X81"


@pytest.mark.parametrize(
    ("text", "shown", "balls"),
    [
        (" 187 ", "187", 0),
        ("１８７", "187", 0),
        ("0", "0", 0),
        ("", "", 0),
        ("A", "a", 0),
        ("B", "a", 0),
        ("blind", "a", 0),
        ("vacant", "v", 0),
        (GAME, "167", 17),
        ("90" * 10, "90", 20),
        ("P 96, 1-6", "p96 1-6", 0),
        ("p 4-10", "p 4-10", 0),
        ("p X 7/ 9/8 8-10", "p57 8-10", 6),
    ],
)
def test_what_can_be_typed(text, shown, balls):
    record = read_box(text, EMPTY, "standard")
    assert (box_text(record), len(record.rolls)) == (shown, balls)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("301", "301 is not a score from 0 to 300"),
        ("1877", "1877 is not a score"),
        ("-5", "type a score from 0 to 300"),
        ("18.5", "a or b for absent"),
        ("1 87", "type a score"),
        ("²", "type a score"),
        ("X 7/ 9-", "stop before the end of frame 10"),
        ("X 78 X X X", "frame 2, ball 2"),
        ("p141", "such as p96 1-6"),
        ("p96 6-1", "must run forwards"),
        ("p96 1-10", "must miss a frame"),
        ("p200 1-3", "from 0 to 90"),
        ("9" * 5000, "at most 120"),
    ],
)
def test_an_impossible_box_says_why(text, fault):
    with pytest.raises(InvalidGame, match=fault):
        read_box(text, EMPTY, "standard")


def test_current_frame_scoring_has_nothing_between_289_and_300():
    assert [read_box(text, EMPTY, "current-frame").total for text in ("289", "300")] == [289, 300]
    with pytest.raises(InvalidGame, match="current-frame"):
        read_box("290", EMPTY, "current-frame")


def test_a_score_needs_a_bowler():
    with pytest.raises(InvalidGame, match="put a bowler in first"):
        read_box("150", GameRecord(None, "vacant"), "standard")


def test_the_same_total_keeps_the_balls():
    stored = read_box(GAME, EMPTY, "standard")
    assert read_box("0167", stored, "standard") is stored


@given(st.text("0123456789 xX/-pavf,\0", max_size=25))
def test_anything_typed_is_refused_or_reads_back_unchanged(text):
    record = EMPTY
    with suppress(InvalidGame):
        record = read_box(text, EMPTY, "standard")
    assert read_box(box_text(record), record, "standard") == record


@pytest.mark.parametrize(
    ("average", "total", "doubt"),
    [
        (160, 91, ""),
        (160, 87, "87 is 73 under the average of 160"),
        (160, 287, "287 is 127 over the average of 160"),
        (160, None, ""),
        (None, 17, "17 is unusual for a new bowler"),
        (None, 90, ""),
    ],
)
def test_an_unlikely_score_is_doubted(average, total, doubt):
    held = in_force(Rules(), RegistrationFacts(1, "ann", "Ann", average))
    assert doubt_about(Score(GameFacts(1, 1, 1, total=total), held, total, 0)) == doubt
