"""Whose ball is next on a lane, and what a key or a correction means there."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from leagues.rules.match.record import GameRecord, play
from scoring import BowlingGame, Frame, InvalidGame, Roll
from scoring.positions import FRAMES, Position

KEYPAD = ("1", "2", "3", "4", "5", "6", "7", "8", "9", "0", "x", "/", "f")
LEAVE_KEY = "left:"

_LEAVE = re.compile(rf"{LEAVE_KEY}((?:[0-9]{{1,2}},?){{0,10}})")
_BALL = re.compile(r"(?<![^\s,])10(?![^\s,])|[sS][1-9]|[^\s,]")


@dataclass(frozen=True)
class SheetLine:
    """One row of a score sheet. `sequence` is the place of its latest roll in the order of entry."""

    game_id: int
    number: int
    position: int
    name: str
    scoring: str
    record: GameRecord
    sequence: int = 0
    is_withdrawn: bool = False

    @cached_property
    def game(self) -> BowlingGame:
        return play(self.record.rolls, self.scoring, self.record.first_frame)

    @property
    def score(self) -> int:
        return self.game.score if self.record.total is None else self.record.total

    @property
    def next_ball(self) -> tuple[int, int] | None:
        """The frame and ball to be bowled next, or None once this line has nothing more to bowl."""
        record = self.record
        bowls = record.status in ("bowled", "partial") and record.player_id and record.total is None
        return self.game.next_ball if bowls and not self.is_withdrawn else None


def turn_rank(frame: int, ball: int) -> int:
    """Lowest for who is due first: a bowler in mid-frame, and then those furthest behind."""
    return frame + FRAMES * (ball == 1)


def next_up(lines: Iterable[SheetLine], chosen_position: int | None) -> SheetLine | None:
    """Whose turn it is: the chosen bowler, else the first of those with the lowest rank."""

    def precedence(line: SheetLine) -> tuple[bool, int, int]:
        return line.position != chosen_position, turn_rank(*line.next_ball or (0, 0)), line.position

    return min((line for line in lines if line.next_ball), key=precedence, default=None)


def last_bowled(lines: Sequence[SheetLine]) -> SheetLine | None:
    bowled = [line for line in lines if line.record.rolls]
    return max(bowled, key=lambda line: (line.sequence, len(line.game.frames), line.position), default=None)


def read_key(game: BowlingGame, key: str) -> Roll:
    """A keypad mark, or the pin deck's `left:7,10`. Raises InvalidGame if it cannot be the next ball."""
    if leave := _LEAVE.fullmatch(key):
        return game.read_leave(int(pin) for pin in leave[1].split(",") if pin)
    return game.read_mark(key)


def legal_keys(game: BowlingGame | Position) -> list[str]:
    counts = [str(pins) for pins in range(min(game.pins_standing, 9) + 1)]
    return [*counts, "x" if game.is_full_rack else "/", "f"]


def correct_frame(line: SheetLine, number: int, text: str) -> GameRecord:
    """The line's record with one frame rewritten, and every other frame as it was bowled."""
    frames = line.game.frames[line.record.first_frame - 1 :]
    old = next((frame for frame in frames if frame.number == number), None)
    if old is None:
        raise InvalidGame(f"frame {number} has not been bowled")
    earlier = [roll for frame in frames if frame.number < number for roll in frame.rolls]
    later = [roll for frame in frames if frame.number > number for roll in frame.rolls]

    game = play(earlier, line.scoring, line.record.first_frame)
    rolls: list[Roll] = []
    for mark in _BALL.findall(text):
        if game.next_ball is None or game.next_ball[0] != number:
            raise InvalidGame(f"frame {number} is complete before the {mark}")
        rolls.append(game.read_mark(mark))
        game.roll(rolls[-1])
    if not rolls:
        raise InvalidGame(f"enter the balls of frame {number}, such as X, 7/ or 9-")
    if old.is_complete and not game.frames[-1].is_complete:
        raise InvalidGame(f"frame {number} needs another ball")
    return replace(line.record, rolls=(*earlier, *_keeping_leaves(old, rolls), *later))


def _keeping_leaves(old: Frame, new: Sequence[Roll]) -> list[Roll]:
    """The corrected rolls, keeping the recorded pins of the balls before the first that changed.

    Marking a split is a change. So is leaving a mark off, when that is all that differs.
    """
    kept = list(new)
    has_same_pins = [(roll.pins, roll.foul) for roll in old.rolls] == [(roll.pins, roll.foul) for roll in new]
    for index, (was, was_split, now) in enumerate(zip(old.rolls, old.splits, new, strict=False)):
        is_remarked = was_split != now.split and (now.split or has_same_pins)
        if (was.pins, was.foul) != (now.pins, now.foul) or is_remarked:
            break
        if was.leave is not None:
            kept[index] = was
    return kept
