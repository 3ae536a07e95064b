"""What a page showed of a game, which its form sends back so that no score is replaced unseen."""

import hashlib
import json
from collections.abc import Callable
from typing import NamedTuple

from leagues.rules.match.record import GameRecord, play


def mark_of(record: GameRecord) -> str:
    """A short mark that is different for every record."""
    return hashlib.sha256(json.dumps(record.to_json()).encode()).hexdigest()[:12]


class Shown(NamedTuple):
    """A page that shows only a part of a record, such as one frame, says how it was `drawn_by`."""

    text: str
    drawn_by: Callable[[GameRecord], str | None] = mark_of

    def is_true_of(self, record: GameRecord) -> bool:
        return self.drawn_by(record) == self.text


def frame_text(record: GameRecord, scoring: str, frame: int) -> str:
    """A frame in notation, or nothing if it has not been bowled."""
    frames = play(record.rolls, scoring, record.first_frame).notation.split()
    return frames[frame - 1] if record.first_frame <= frame <= len(frames) else ""
