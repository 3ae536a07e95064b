import json

import pytest

from leagues.rules.match.record import GameRecord
from scoring import BowlingGame, InvalidGame, Roll


def rolls(notation):
    return BowlingGame.from_notation(notation).rolls


@pytest.mark.parametrize(
    ("record", "total", "words"),
    [
        (GameRecord(1), None, "no score"),
        (GameRecord(1, total=0), 0, "0"),
        (GameRecord(1, "absent"), None, "absent"),
        (GameRecord(1, total=99, rolls=rolls("X 7")), None, "(X 7)"),
        (GameRecord(1, "partial", rolls=rolls("X X"), last_frame=2), 30, "30 (X X) in frames 1–2"),
        (GameRecord(1, "partial", rolls=rolls("XXXX"), first_frame=9), 60, "60 (X XXX) in frames 9–10"),
    ],
)
def test_the_total_comes_from_the_rolls(record, total, words):
    checked = record.checked("standard")
    assert (checked.total, checked.describe("standard")) == (total, words)


@pytest.mark.parametrize(
    ("record", "fault"),
    [
        (GameRecord(1, total=301), "not a score from 0 to 300"),
        (GameRecord(1, "partial", total=61, first_frame=9), "not a score from 0 to 60"),
        (GameRecord(None, total=100), "choose a bowler"),
        (GameRecord(1, "absent", total=100), "cannot have a score"),
        (GameRecord(1, first_frame=2), "partial"),
        (GameRecord(1, "partial", first_frame=5, last_frame=4), "run forwards"),
        (GameRecord(1, "partial", rolls=rolls("X X 7"), last_frame=2), "after the last frame"),
    ],
)
def test_an_impossible_record_is_refused(record, fault):
    with pytest.raises(InvalidGame, match=fault):
        record.checked("standard")


def test_a_record_survives_json():
    record = GameRecord(1, rolls=(Roll(8, leave={7, 10}), Roll(0, foul=True), Roll(7, split=True)))
    assert GameRecord.from_json(json.loads(json.dumps(record.to_json()))) == record
