"""What a sheet says."""

import datetime
import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple

from leagues.tables.faults import Place
from leagues.tables.questions import Question

MAX_CHARACTERS = 100_000
MAX_SHEET_ROWS = 5000
MAX_PASTED = 900
SUBSTITUTES = "Substitutes"
LEAVE_OUT = "leave"
COLUMN = "column:"
"""The start of the key of a question about a column."""


class SheetBowler(NamedTuple):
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
    carried_points: Decimal = Decimal(0)


class Shown(NamedTuple):
    """The figures in a bowler's row, by the roles of their columns. `scores` are the week's, by number.

    Points are decimals, and the rest whole numbers.
    """

    figures: Mapping[str, Any]
    is_book_average: bool
    scores: Mapping[int, str]
    printed_average: Decimal = Decimal(0)


@dataclass
class SheetTeam:
    """`standing` holds its figures in the sheet's first standings, by the roles of their columns.

    In a split season, `year` holds the year to date if those are the segment's, and `segment` the reverse.
    """

    name: str
    bowlers: list[SheetBowler] = field(default_factory=list)
    number: int | None = None
    division: str = ""
    standing: dict[str, Decimal] = field(default_factory=dict)
    year: dict[str, Decimal] = field(default_factory=dict)
    segment: dict[str, Decimal] = field(default_factory=dict)

    @property
    def is_substitutes(self) -> bool:
        return self.name == SUBSTITUTES


class Head(NamedTuple):
    """What the top of a sheet says. `week` is the last that was bowled, and `date` the night after it."""

    league: str = ""
    time: datetime.time | None = None
    week: int | None = None
    weeks: int | None = None
    date: datetime.date | None = None


class SheetLine(NamedTuple):
    """A line as it stands on the sheet. `labels` names each role that can be corrected, as `cells` has it."""

    key: str
    place: Place
    text: str
    cells: Mapping[str, str]
    labels: Mapping[str, str]
    group: str
    """`Standings`, or the team that it is listed under."""

    @property
    def question_key(self) -> str:
        """Of the question that stops at this line. The answer LEAVE_OUT is taken even if none was asked."""
        return f"line:{self.key}"

    def cell_key(self, role: str) -> str:
        """The answer with this key is the text that takes the cell's place."""
        return f"cell:{self.key}:{role}"


class Aside(NamedTuple):
    """A line that gave no team or bowler, and what it was taken for."""

    place: Place
    text: str
    reason: str


@dataclass
class Sheet:
    """`shown` is by entry. `lines` gave a team, a bowler or a question. `schedule` is as if pasted."""

    teams: list[SheetTeam] = field(default_factory=list)
    shown: dict[int, Shown] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)
    head: Head = field(default_factory=Head)
    lines: list[SheetLine] = field(default_factory=list)
    asides: list[Aside] = field(default_factory=list)
    left_out: list[SheetLine] = field(default_factory=list)
    """The lines of figures that the user chose to leave out."""
    schedule: str = ""
    questions: Sequence[Question] = ()

    @property
    def is_ready(self) -> bool:
        return not self.faults and all(question.reading for question in self.questions)

    @property
    def bowlers(self) -> list[SheetBowler]:
        return [bowler for team in self.teams for bowler in team.bowlers]

    @property
    def mark(self) -> str:
        """It changes with anything that would be stored."""
        return digest((self.teams, self.shown))


def digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:16]
