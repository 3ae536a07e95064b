"""The counts behind a bowler's statistics. They add up across games."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Self

from scoring.game import BowlingGame
from scoring.positions import RACK, SPARE, STRIKE


@dataclass(frozen=True, slots=True)
class Tally:
    """So many made out of so many chances."""

    made: int = 0
    chances: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.made + other.made, self.chances + other.chances)

    @property
    def percent(self) -> float | None:
        return 100 * self.made / self.chances if self.chances else None


@dataclass(frozen=True, slots=True)
class Stats:
    """Counts of strikes, spares and the like.

    `Stats.of(games)` counts games; `Stats()` is none, and `+` joins two.
    """

    strikes: Tally = Tally()
    """Out of first balls at a full rack."""
    spares: Tally = Tally()
    """Out of leaves that had a second ball."""
    single_pins: Tally = Tally()
    splits: Tally = Tally()
    open_frames: Tally = Tally()
    """Out of complete frames."""
    clean_games: Tally = Tally()
    """Out of finished games."""
    first_ball_pins: int = 0
    leaves: Mapping[frozenset[int], Tally] = field(default_factory=dict)
    """Spares by the pins left, where those were recorded."""

    @classmethod
    def of(cls, games: BowlingGame | Iterable[BowlingGame]) -> Self:
        """Count one game or many. An unfinished game gives the balls bowled so far."""
        counter = _Counter()
        for game in [games] if isinstance(games, BowlingGame) else games:
            counter.add_game(game)
        tallies = {key: Tally(counter.made[key], chances) for key, chances in counter.chances.items()}
        return cls(
            first_ball_pins=counter.first_ball_pins,
            leaves={key: tally for key, tally in tallies.items() if isinstance(key, frozenset)},
            **{key: tally for key, tally in tallies.items() if isinstance(key, str)},
        )

    def __add__(self, other: "Stats") -> "Stats":
        leaves = dict(self.leaves)
        for leave, tally in other.leaves.items():
            leaves[leave] = leaves.get(leave, Tally()) + tally
        names = (each.name for each in fields(self) if each.name != "leaves")
        return Stats(leaves=leaves, **{name: getattr(self, name) + getattr(other, name) for name in names})

    @property
    def first_ball_average(self) -> float | None:
        return self.first_ball_pins / self.strikes.chances if self.strikes.chances else None


class _Counter:
    """Chances and successes, keyed by a field of Stats or by a leave."""

    def __init__(self) -> None:
        self.made: Counter[str | frozenset[int]] = Counter()
        self.chances: Counter[str | frozenset[int]] = Counter()
        self.first_ball_pins = 0

    def count(self, key: str | frozenset[int], made: bool) -> None:
        self.chances[key] += 1
        self.made[key] += made

    def add_game(self, game: BowlingGame) -> None:
        is_clean = True
        for frame in game.frames:
            if frame.is_complete:
                is_open = not (frame.is_strike or frame.is_spare)
                self.count("open_frames", is_open)
                is_clean &= not is_open
            for index, (roll, mark) in enumerate(zip(frame.rolls, frame.marks, strict=True)):
                if index == 0 or frame.marks[index - 1] in (STRIKE, SPARE):
                    self.count("strikes", mark == STRIKE)
                    self.first_ball_pins += roll.pins
                    continue
                first, converted = frame.rolls[index - 1], mark == SPARE
                self.count("spares", converted)
                if first.pins == RACK - 1:
                    self.count("single_pins", converted)
                if frame.splits[index - 1]:
                    self.count("splits", converted)
                if first.leave is not None:
                    self.count(first.leave, converted)
        if game.is_finished:
            self.count("clean_games", is_clean)
