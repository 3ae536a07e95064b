"""One player's game."""

from collections.abc import Iterable
from typing import Self

from scoring import notation
from scoring.errors import InvalidGame
from scoring.frames import Frame, build_frames
from scoring.legality import check_leave, check_roll, check_unfinished
from scoring.pins import ALL_PINS
from scoring.positions import FRAMES, RACK, Position, opening_position
from scoring.rolls import PLAIN_ROLLS, Roll


class BowlingGame:
    """A game, finished or in progress, that holds only legal balls."""

    __slots__ = ("_frames", "_position", "_rolls", "_score", "_scoring")

    def __init__(self, rolls: Iterable[int | Roll] = (), scoring: str = "standard") -> None:
        self._scoring = scoring
        self._position = opening_position(scoring)
        self._rolls: list[Roll] = []
        self._score = 0
        self._frames: tuple[Frame, ...] | None = None
        self._add(rolls)

    @classmethod
    def from_notation(cls, text: str, scoring: str = "standard") -> Self:
        """Read a game such as `X 7/ 9- X -8 8/ F6 X X X81`, or the start of one."""
        return cls(notation.read_rolls(text, opening_position(scoring)), scoring)

    def roll(self, pins: int | Roll) -> None:
        """Add a ball. An illegal one raises IllegalRoll and leaves the game as it was."""
        self._add((pins,))

    def read_mark(self, mark: str) -> Roll:
        """What a key (`0` to `10`, `x`, `/`, `-`, `f`) means as the next ball. Adds nothing."""
        return notation.read_mark(mark, self._position)

    def read_leave(self, standing: Iterable[int]) -> Roll:
        """The next ball, given the pins that it left standing. Adds nothing."""
        leave = frozenset(standing)
        check_unfinished(self._position)
        check_leave(leave, self._position, self.standing)
        return Roll(self.pins_standing - len(leave), leave=leave)

    @property
    def scoring(self) -> str:
        return self._scoring

    @property
    def rolls(self) -> tuple[Roll, ...]:
        return tuple(self._rolls)

    @property
    def frames(self) -> tuple[Frame, ...]:
        """The frames begun so far."""
        if self._frames is None:
            self._frames = build_frames(self._rolls, opening_position(self._scoring))
        return self._frames

    @property
    def notation(self) -> str:
        return notation.write_frames(self.frames)

    @property
    def is_finished(self) -> bool:
        return self._position.is_finished

    @property
    def next_ball(self) -> tuple[int, int] | None:
        """The frame and ball to be bowled next, counted from 1."""
        return None if self.is_finished else (self._position.frame, self._position.ball)

    @property
    def is_full_rack(self) -> bool:
        """Whether the next ball is the first at a fresh rack, so that ten pins are a strike."""
        return self._position.is_full_rack

    @property
    def pins_standing(self) -> int:
        """How many pins face the next ball: none once the game is over."""
        return self._position.pins_standing

    @property
    def standing(self) -> frozenset[int] | None:
        """Which pins face the next ball, or None when the last ball was only a count."""
        return frozenset() if self.is_finished else self._standing_at(self._position)

    @property
    def score(self) -> int:
        """The score so far, with the bonuses already known."""
        return self._score

    def score_through(self, frame: int) -> int:
        """The score so far of the first `frame` frames."""
        return sum(each.score for each in self.frames if each.number <= frame)

    @property
    def best_possible(self) -> int:
        """The final score if every ball from here clears the deck."""
        position, score = self._position, self._score
        while not position.is_finished:
            step = position.steps[position.pins_standing]
            position, score = step.after, score + step.points
        return score

    @property
    def result(self) -> int:
        """The final score. Raises InvalidGame while the game is unfinished."""
        position = self._position
        if position.steps:
            raise InvalidGame(
                f"invalid number of frames: {position.frame - 1} of {FRAMES} are complete, "
                f"and frame {position.frame}, ball {position.ball} is still to be bowled"
            )
        return self._score

    def __repr__(self) -> str:
        return f"BowlingGame.from_notation({self.notation!r}, scoring={self._scoring!r})"

    def __reduce__(self) -> tuple[type[Self], tuple[tuple[Roll, ...], str]]:
        # A copy or a pickle holds the rolls alone, not the shared table of positions.
        return type(self), (self.rolls, self._scoring)

    def _standing_at(self, position: Position) -> frozenset[int] | None:
        return ALL_PINS if position.pins_standing == RACK else self._rolls[-1].leave

    def _add(self, rolls: Iterable[int | Roll]) -> None:
        position, score, added = self._position, self._score, self._rolls
        for roll in rolls:
            # The exact type, as True and 1.0 would otherwise pass for 1.
            if type(roll) is int and roll in position.steps:
                step = position.steps[roll]
                added.append(PLAIN_ROLLS[roll])
            else:
                checked = roll if isinstance(roll, Roll) else Roll(roll)
                check_roll(checked, position, self._standing_at(position))
                step = position.steps[checked.pins]
                added.append(checked)
            score += step.points
            position = step.after
        self._position, self._score, self._frames = position, score, None
