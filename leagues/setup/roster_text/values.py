"""What a pasted text says."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from leagues.rules.questions import Question

MAX_CHARACTERS = 100_000
MAX_PASTED = 900
SUBSTITUTES = "Substitutes"


class PastedBowler(NamedTuple):
    """`entry` counts the text's bowlers from 1. Past `name`, these are fields of a registration."""

    entry: int
    name: str
    entering_average: int | None = None
    division: str = ""
    carried_pins: int = 0
    carried_games: int = 0
    carried_high_game: int = 0
    carried_high_series: int = 0
    carried_high_handicap_game: int = 0
    carried_high_handicap_series: int = 0


class Shown(NamedTuple):
    """The figures in a bowler's row, by the roles of their columns. `scores` are the week's, by number."""

    figures: Mapping[str, int]
    is_book_average: bool
    scores: Mapping[int, str]


@dataclass
class PastedTeam:
    """`standing` holds the figures of its row in the standings, by the roles of their columns."""

    name: str
    bowlers: list[PastedBowler] = field(default_factory=list)
    number: int | None = None
    division: str = ""
    standing: dict[str, Decimal] = field(default_factory=dict)

    @property
    def is_substitutes(self) -> bool:
        return self.name == SUBSTITUTES


@dataclass
class PastedSheet:
    """`shown` is by entry. `unread` are the lines that gave no team or bowler, with their numbers."""

    teams: list[PastedTeam] = field(default_factory=list)
    shown: dict[int, Shown] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)
    unread: list[tuple[int, str]] = field(default_factory=list)
    questions: Sequence[Question] = ()

    @property
    def is_ready(self) -> bool:
        return not self.faults and all(question.reading for question in self.questions)

    @property
    def bowlers(self) -> list[PastedBowler]:
        return [bowler for team in self.teams for bowler in team.bowlers]

    @property
    def mark(self) -> str:
        """It changes with anything that would be stored."""
        return digest((self.teams, self.shown))


def digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:16]
