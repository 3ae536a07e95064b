"""The rules of the game, as the positions that a game can be in and the steps between them.

A variant has only a few hundred positions, so each is worked out once and shared. Checking and
scoring a ball is then one look-up: `position.steps[pins]`, which holds only the legal counts.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cache

from scoring.variants import Variant, variant_named

FRAMES = 10
RACK = 10
STRIKE, SPARE, MISS = "X", "/", "-"


@dataclass(frozen=True, slots=True, eq=False)
class Position:
    """Where a game stands before a ball. A finished game has no pins standing and no steps."""

    frame: int
    ball: int
    pins_standing: int = 0
    is_full_rack: bool = False
    steps: dict[int, Step] = field(default_factory=dict, repr=False)

    @property
    def is_finished(self) -> bool:
        return not self.steps


@dataclass(frozen=True, slots=True)
class Step:
    """What one ball does."""

    mark: str
    value: int
    """What it is worth to its own frame, and to each frame that takes it as a bonus."""
    bonus_balls: int
    """How many of the following balls its frame also counts."""
    points: int
    """What it adds to the game's score, earlier frames' bonuses included."""
    after: Position


@cache
def opening_position(scoring: str) -> Position:
    return _position(variant_named(scoring), 1, 1, RACK, True, (0, 0))


@cache
def _position(
    variant: Variant, frame: int, ball: int, pins_standing: int, is_full_rack: bool, owed: tuple[int, int]
) -> Position:
    """The position at one point of a game.

    `owed` counts the earlier frames that wait for the next ball, and for the one after it.
    """
    position = Position(frame, ball, pins_standing, is_full_rack)
    for pins in range(pins_standing + 1):
        mark, value = _judge(variant, position, pins)
        earns_bonus = variant.has_bonus_balls and frame < FRAMES
        bonus_balls = {STRIKE: 2, SPARE: 1}.get(mark, 0) if earns_bonus else 0
        still_owed = (owed[1] + (bonus_balls > 0), int(bonus_balls > 1))
        after = _following(variant, position, pins, mark in (STRIKE, SPARE), still_owed)
        position.steps[pins] = Step(mark, value, bonus_balls, value * (1 + owed[0]), after)
    return position


def _judge(variant: Variant, position: Position, pins: int) -> tuple[str, int]:
    """A ball's mark and value."""
    if position.is_full_rack and pins >= variant.pins_for_strike:
        return STRIKE, RACK if variant.has_bonus_balls else 3 * RACK
    if pins == position.pins_standing:
        # Without bonus balls a spare is 10 plus the first ball, which is already counted.
        return SPARE, pins if variant.has_bonus_balls else RACK
    return str(pins) if pins else MISS, pins


def _following(
    variant: Variant, position: Position, pins: int, cleared: bool, owed: tuple[int, int]
) -> Position:
    frame, ball = position.frame, position.ball
    has_fill_balls = frame == FRAMES and variant.has_bonus_balls
    if has_fill_balls and ball < 3 and cleared:
        return _position(variant, frame, ball + 1, RACK, True, owed)
    if position.is_full_rack and ball < 3 and not cleared:
        return _position(variant, frame, ball + 1, RACK - pins, False, owed)
    if frame < FRAMES:
        return _position(variant, frame + 1, 1, RACK, True, owed)
    return Position(frame, ball + 1)
