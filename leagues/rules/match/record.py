"""What is written in one game's place on a sheet, and whether it can be true."""

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from functools import lru_cache
from typing import Any, Self

from leagues.rules.facts import AWAY, BESIDE_LINEUP, BOWLED, INJURED, GameFacts, Progress
from scoring import BowlingGame, InvalidGame, Roll

_MISSED_FRAME = (Roll(0), Roll(0))
_BEST_FRAME = 30
_WITH_PINS = ("bowled", "partial", *BESIDE_LINEUP)


def play(rolls: Iterable[Roll], scoring: str, first_frame: int = 1) -> BowlingGame:
    """The game with its frames in their true places: those missed before `first_frame` score nothing."""
    return BowlingGame((*_MISSED_FRAME * (first_frame - 1), *rolls), scoring)


def is_over(game: BowlingGame, last_frame: int) -> bool:
    return game.next_ball is None or game.next_ball[0] > last_frame


@lru_cache(maxsize=8192)
def shared(roll: Roll) -> Roll:
    """One copy of a roll with its leave, of which a file can hold millions."""
    return roll


def rolls_to_json(rolls: Iterable[Roll]) -> list[list[Any]]:
    return [[r.pins, r.foul, None if r.leave is None else sorted(r.leave), r.split] for r in rolls]


@dataclass(frozen=True, slots=True)
class GameRecord:
    """What a game holds: a typed `total`, or `rolls`, or neither while it is not begun."""

    player_id: int | None
    status: str = "bowled"
    total: int | None = None
    rolls: tuple[Roll, ...] = ()
    first_frame: int = 1
    last_frame: int = 10
    is_substitute: bool = False

    @classmethod
    def from_facts(cls, game: GameFacts, rolls: tuple[Roll, ...] = ()) -> Self:
        return cls(
            player_id=game.player,
            status=game.status,
            total=game.total,
            rolls=rolls,
            first_frame=game.first_frame,
            last_frame=game.last_frame,
            is_substitute=game.substitute,
        )

    def to_facts(
        self, position: int, number: int, game_id: int = 0, progress: Progress | None = None
    ) -> GameFacts:
        return GameFacts(
            position=position,
            number=number,
            player=self.player_id,
            status=self.status,
            total=self.total,
            substitute=self.is_substitute,
            first_frame=self.first_frame,
            last_frame=self.last_frame,
            id=game_id,
            progress=progress,
        )

    @property
    def has_score(self) -> bool:
        return bool(self.rolls) or self.total is not None

    def in_place_of(self, old: "GameRecord") -> Self:
        """A new score for an extra game, or a pacer's, is still one."""
        return (
            replace(self, status=old.status)
            if old.status in BESIDE_LINEUP and self.status == BOWLED
            else self
        )

    def checked(self, scoring: str) -> Self:
        """This record with its total worked out from its rolls. Raises InvalidGame if it is impossible."""
        frames = self.last_frame - self.first_frame + 1
        if not 1 <= self.first_frame <= self.last_frame <= 10:
            raise InvalidGame("the frames bowled must run forwards, between 1 and 10")
        if (self.status == "partial") != (frames < 10):
            raise InvalidGame("a partial game must miss a frame, and any other must have all ten")
        if self.player_id is None and (self.has_score or self.status == "absent"):
            raise InvalidGame("choose a bowler for this position first")
        if self.has_score and self.status in AWAY:
            raise InvalidGame(f"a game marked {self.status} cannot have a score")
        if self.status == INJURED and (self.rolls or self.total is None):
            raise InvalidGame("an injured bowler’s game is a total, with no balls")
        if not self.rolls:
            if self.total is not None and not 0 <= self.total <= _BEST_FRAME * frames:
                raise InvalidGame(f"{self.total} is not a score from 0 to {_BEST_FRAME * frames}")
            return self
        game = play(self.rolls, scoring, self.first_frame)
        if len(game.frames) > self.last_frame:
            raise InvalidGame(f"frame {len(game.frames)} is bowled, after the last frame, {self.last_frame}")
        finished = self.status in _WITH_PINS and is_over(game, self.last_frame)
        return replace(self, total=game.score if finished else None)

    def adds_score_to(self, before: "GameRecord") -> bool:
        """Whether pins are bowled in it where there were none."""
        return (self.total is not None or bool(self.rolls)) and before.total is None and not before.rolls

    def describe(self, scoring: str) -> str:
        if self.status in AWAY:
            return self.status
        notation = play(self.rolls, scoring, self.first_frame).notation.split()[self.first_frame - 1 :]
        parts = [
            "" if self.total is None else str(self.total),
            f"({' '.join(notation)})" if self.rolls else "",
            f"in frames {self.first_frame}–{self.last_frame}" if self.status == "partial" else "",
            self.status if self.status in ("left", INJURED, *BESIDE_LINEUP) else "",
        ]
        return " ".join(filter(None, parts)) or "no score"

    def to_json(self) -> dict[str, Any]:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return values | {"rolls": rolls_to_json(self.rolls)}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        """Keys that are not a record's are ignored."""
        values = {field.name: data[field.name] for field in fields(cls)}
        return replace(cls(**values), rolls=tuple(Roll(*roll) for roll in data["rolls"]))
