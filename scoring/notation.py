"""Score-sheet notation, `X 7/ 9- S81`, read and written."""

import re
from collections.abc import Iterable
from functools import lru_cache

from scoring.errors import UnreadableNotation, quoted
from scoring.frames import Frame
from scoring.legality import check_roll, check_unfinished, illegal
from scoring.positions import FRAMES, MISS, RACK, SPARE, STRIKE, Position
from scoring.rolls import FOUL, PLAIN_ROLLS, Roll

MAX_LENGTH = 1000

# Word processors and phones swap these in as people type.
_LOOKALIKES = str.maketrans(
    dict.fromkeys("‐‑‒–—―−－", MISS)
    | dict.fromkeys("×✕✖Ｘｘ", STRIKE)
    | dict.fromkeys("⁄∕／", SPARE)
    | dict(zip("０１２３４５６７８９Ｆｆ", "0123456789FF", strict=True))
)
_CIRCLED = "①②③④⑤⑥⑦⑧⑨"
_COUNTS = {str(pins): roll for pins, roll in enumerate(PLAIN_ROLLS)}
_FIXED_MARKS = (
    _COUNTS
    | {MISS: PLAIN_ROLLS[0], "F": FOUL}
    | {
        spelling: Roll(pins, split=True)
        for pins, circled in enumerate(_CIRCLED, 1)
        for spelling in (f"S{pins}", f"{pins}S", f"({pins})", circled)
    }
)
_ONE_BALL = {*_FIXED_MARKS, STRIKE, SPARE}
_GROUP = re.compile(r"[^\s,;|]+")
# `7/` and `X81` can only be frames, but `11` and `-1` could be wrong counts.
JOINED_MARKS = re.compile(r"(?!-?\d+$)[-\dXFS/()①-⑨]{2,}")
_MARK = re.compile(r"S\d|\(\d\)|.")


def normalise(text: str) -> str:
    return (text if text.isascii() else text.translate(_LOOKALIKES)).strip().upper()


def is_mark(text: str) -> bool:
    """Whether `text` is one ball, legal or not."""
    return normalise(text) in _ONE_BALL


def read_mark(text: str, position: Position) -> Roll:
    """The legal roll that one mark stands for at `position`."""
    mark = normalise(text)
    if mark not in _ONE_BALL:
        raise _unreadable(position, f"{quoted(text)} is not a ball: use 0 to 10, X, /, - or F")
    check_unfinished(position)
    if mark == STRIKE and not position.is_full_rack:
        raise illegal(position, "a strike needs the first ball at a full rack; a spare is written /")
    if mark == SPARE and position.is_full_rack:
        raise illegal(position, "a spare needs a ball before it; a strike is written X")
    roll = PLAIN_ROLLS[position.pins_standing] if mark in (STRIKE, SPARE) else _FIXED_MARKS[mark]
    check_roll(roll, position, None)
    return roll


def read_rolls(text: str, position: Position) -> list[Roll]:
    """The legal rolls of a game, finished or not, bowled from the opening `position`."""
    if len(text) > MAX_LENGTH:
        raise UnreadableNotation(f"a game's notation is at most {MAX_LENGTH:,} characters")
    groups = _GROUP.findall(normalise(text))
    single_balls = _single_balls(groups, position)
    rolls: list[Roll] = []
    for number, group in enumerate(groups, 1):
        if group in single_balls:
            rolls.append(read_mark(group, position))
            position = position.steps[rolls[-1].pins].after
        else:
            group_rolls, position = _read_group(group, position, number == len(groups))
            rolls += group_rolls
    return rolls


def write_frames(frames: Iterable[Frame]) -> str:
    return " ".join(
        "".join(f"S{mark}" if split else mark for mark, split in zip(frame.marks, frame.splits, strict=True))
        for frame in frames
    )


def _single_balls(groups: list[str], opening: Position) -> set[str]:
    """The groups that stand for one ball each. `10` is one only when every ball stands alone."""
    distinct = set(groups)
    # Among nothing but X's, 10 could still be a frame.
    if distinct <= _ONE_BALL and distinct != {"10", STRIKE}:
        return distinct
    # Among pin counts, `11` and `-1` are wrong counts, not frames. A no-tap `9` shows neither way.
    counts = [_COUNTS[group].pins for group in groups if group in _COUNTS]
    if sum(pins == RACK or opening.steps[pins].mark != STRIKE for pins in counts) > len(groups) / 2:
        joined_marks = {group for group in distinct - _ONE_BALL if JOINED_MARKS.fullmatch(group)}
        if not joined_marks and STRIKE not in distinct:
            return distinct
        return distinct - joined_marks - {"10"}
    return (distinct & _ONE_BALL) - {"10"}


@lru_cache(maxsize=8192)  # Games are made of the same few frames, whose rolls they then share.
def _read_group(group: str, position: Position, is_last: bool) -> tuple[tuple[Roll, ...], Position]:
    """Read marks that were written together. They must be whole frames, or a slip would shift the rest."""
    start = position
    if start.ball > 1 and start.frame < FRAMES:
        raise _unreadable(start, f"this frame needs a second ball before {quoted(group)}")
    rolls, index = [], 0
    while match := _MARK.match(group, index):
        mark = match[0]
        if position.ball == 1 and group.startswith("10", index):
            raise _unreadable(position, "10 is ambiguous: write X for a strike, or 1- for one pin and a miss")
        if group.startswith(f"{mark}S", index) and _takes_split_suffix(mark, position, group[index + 2 :]):
            mark += "S"
        rolls.append(read_mark(mark, position))
        position = position.steps[rolls[-1].pins].after
        index += len(mark)
    if position.ball > 1 and start.frame < FRAMES and not is_last:
        raise _unreadable(start, f"{quoted(group)} is not a whole frame: a strike ends its frame")
    return tuple(rolls), position


def _takes_split_suffix(mark: str, position: Position, rest: str) -> bool:
    """Whether an S belongs to the ball before it.

    In `8S1` it does; in `72S8/` it goes with the ball after.
    """
    if mark not in _COUNTS:
        return False
    if not rest[:1].isdigit():
        return True
    return position.is_full_rack and position.steps[int(mark)].after.pins_standing < RACK


def _unreadable(position: Position, reason: str) -> UnreadableNotation:
    return UnreadableNotation(reason, position.frame, position.ball)
