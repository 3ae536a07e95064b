"""What goes into the reader, and what comes out."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple
from uuid import UUID

from leagues.exchange.spreadsheets.faults import Fault, Place
from leagues.exchange.spreadsheets.table import MAX_ROWS
from leagues.rules import names
from scoring import Roll


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """How to read a file. `bowler`, `date` and `scoring` stand in where it does not say."""

    bowler: str = ""
    date: datetime.date | None = None
    date_order: str = ""
    scoring: str = ""
    card_order: str = ""
    worksheet: str = ""
    columns: Mapping[str, str] = field(default_factory=dict)
    """Roles that overrule the headings, by heading or by column letter."""
    weeks_are_dates: bool = False
    """A season's schedule will date the rows that have only a week number."""
    max_rows: int = MAX_ROWS


def spaceless_key(name: str) -> str:
    """A key that is the same for one name in any case or spacing."""
    return "".join(names.name_key(name).split())


class Person(NamedTuple):
    """Someone in the file. `key` is the same for all their rows."""

    key: str
    name: str
    uid: UUID | None = None
    is_guest: bool = False


class Score(NamedTuple):
    status: str
    total: int | None = None
    rolls: tuple[Roll, ...] = ()


class SheetGame(NamedTuple):
    """One game in the file.

    `date` is None only where `week` stands for it. `scoring` is empty where nothing names one.
    """

    place: Place
    person: Person
    date: datetime.date | None
    number: int
    score: Score
    scoring: str = ""
    week: int | None = None
    team: str = ""


class Column(NamedTuple):
    letter: str
    heading: str
    role: str
    samples: Sequence[str]


@dataclass
class ScoreFile:
    """What was understood of a file. With any fault, none of it may be stored."""

    games: list[SheetGame] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)
    worksheets: list[str] = field(default_factory=list)
