"""A game as the score sheet shows it."""

from collections.abc import Sequence
from dataclasses import dataclass

from scoring.pins import is_split
from scoring.positions import SPARE, STRIKE, Position, Step
from scoring.rolls import Roll


@dataclass(frozen=True, slots=True)
class Frame:
    number: int
    rolls: tuple[Roll, ...]
    marks: tuple[str, ...]
    """One for each ball: `X`, `/`, `-`, `F` or a digit."""
    splits: tuple[bool, ...]
    score: int
    """This frame's own points so far, with the bonus balls already bowled."""
    total: int | None
    """The running total, once the frame and its bonus balls are bowled."""
    is_complete: bool

    @property
    def is_strike(self) -> bool:
        return self.marks[0] == STRIKE

    @property
    def is_spare(self) -> bool:
        return self.marks[1:2] == (SPARE,)


def build_frames(rolls: Sequence[Roll], position: Position) -> tuple[Frame, ...]:
    """The frames begun by legal `rolls`, bowled from the opening `position`."""
    steps: list[Step] = []
    marks, splits, starts = [], [], []
    for index, roll in enumerate(rolls):
        if position.ball == 1:
            starts.append(index)
        step = position.steps[roll.pins]
        steps.append(step)
        marks.append("F" if roll.foul else step.mark)
        splits.append(position.is_full_rack and step.mark != STRIKE and _left_split(roll))
        position = step.after

    frames = []
    total = 0
    for number, start in enumerate(starts, 1):
        end = starts[number] if number < len(starts) else len(rolls)
        bonus_end = end + steps[end - 1].bonus_balls
        score = sum(step.value for step in steps[start:bonus_end])
        total += score
        is_complete = number < position.frame or position.is_finished
        frames.append(
            Frame(
                number=number,
                rolls=tuple(rolls[start:end]),
                marks=tuple(marks[start:end]),
                splits=tuple(splits[start:end]),
                score=score,
                total=total if is_complete and bonus_end <= len(rolls) else None,
                is_complete=is_complete,
            )
        )
    return tuple(frames)


def _left_split(roll: Roll) -> bool:
    return roll.split if roll.leave is None else is_split(roll.leave)
