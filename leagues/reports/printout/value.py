"""The report value: headed tables of finished figures, which every format shows in its own way.

Published reports are stored in this shape, so they read the same after the rules or the tables change.
"""

import datetime
from collections.abc import Sequence
from decimal import Decimal
from typing import Any, Final, NamedTuple, Self

from django.utils.dateformat import format as format_date

from leagues.errors import Code, Refused
from leagues.rules.points import format_points

VERSION: Final = 1

# The kinds of column.
NAME: Final = "name"
LABEL: Final = "label"
NUMBER: Final = "number"
POINTS: Final = "points"
TENTHS: Final = "tenths"
HUNDREDTHS: Final = "hundredths"
MOVE: Final = "move"
BOX: Final = "box"
AVERAGE: Final = "average"
"""A number, or text that starts with BOOK."""
BOOK: Final = "bk"

# The kinds of section.
STANDINGS: Final = "standings"
MATCHES: Final = "matches"
LEADERS: Final = "leaders"
ROSTERS: Final = "rosters"
RECAP: Final = "recap"
CARDS: Final = "cards"
"""A lane card. Its footnote is its link, and its title may have more lines. Only a PDF draws it."""
BRACKET: Final = "bracket"
SMALL_BRACKETS: Final = "small-brackets"
"""Each of its tables is a whole bracket. Only a PDF draws them."""
SUMS: Final = "sums"
"""Each of its tables ends with a total."""

Cell = str | int | float | None


class Column(NamedTuple):
    label: str
    kind: str = NUMBER

    @property
    def is_text(self) -> bool:
        return self.kind in (NAME, LABEL)

    def show(self, cell: Cell) -> str:
        if cell is None or isinstance(cell, str):
            return cell or ""
        if self.kind == POINTS:
            return format_points(Decimal(str(cell)))
        if self.kind == MOVE:
            return f"▲{cell}" if cell > 0 else f"▼{-cell}" if cell else "–"
        return format(cell, {TENTHS: ".1f", HUNDREDTHS: ".2f"}.get(self.kind, ""))


class Table(NamedTuple):
    """A table of text. `band` rows belong together, as the two teams of a match do."""

    title: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    band: int = 1

    @property
    def headings(self) -> list[str]:
        """The columns' headings. A table's title, if it has one, heads its first column of names."""
        titled = (
            next((column for column in self.columns if column.kind == NAME), None) if self.title else None
        )
        return [self.title if column is titled else column.label for column in self.columns]

    @property
    def shown(self) -> list[list[str]]:
        return [[*map(Column.show, self.columns, row)] for row in self.rows]

    def without(self, *labels: str) -> "Table":
        kept = [index for index, column in enumerate(self.columns) if column.label not in labels]
        return self._replace(
            columns=[self.columns[index] for index in kept],
            rows=[[row[index] for index in kept] for row in self.rows],
        )


class Section(NamedTuple):
    """A titled group of tables. On paper, `across` of them stand side by side, or in a bracket are joined."""

    kind: str
    title: str
    tables: Sequence[Table]
    across: int = 1
    footnote: str = ""


class Note(NamedTuple):
    title: str
    lines: Sequence[str]


class Printout(NamedTuple):
    """A standings report, or a night's blank recaps. It is `corrected` when it replaces a final report."""

    league: str
    season: str
    title: str
    week: int
    weeks: int
    date: datetime.date
    sections: Sequence[Section]
    message: str = ""
    notes: Sequence[Note] = ()
    revision: int = 1
    provisional: bool = False
    corrected: bool = False
    particulars: str = ""
    """The centre, certification number and officers. Reports of earlier releases lack it."""
    withdrawn: bool = False
    """It comes from the report's row, as stored content never changes."""
    occasion: str = ""
    """What a tournament's has in place of a week. Those are never stored."""

    @property
    def week_text(self) -> str:
        if self.occasion:
            return self.occasion
        return f"Week {self.week} of {self.weeks}" if self.week else "Before week 1"

    @property
    def date_text(self) -> str:
        return long_date(self.date)

    @property
    def status(self) -> str:
        """What kind of revision this is, in words. Empty for a first and final report."""
        if self.withdrawn:
            return "Withdrawn"
        state = "provisional" if self.provisional else "corrected" if self.corrected else ""
        revision = f"revision {self.revision}" if self.revision > 1 else ""
        return ", ".join(filter(None, [state, revision])).capitalize()

    def to_json(self) -> dict[str, Any]:
        stored = {
            name: value for name, value in self._asdict().items() if name not in ("withdrawn", "occasion")
        }
        return {"version": VERSION, **stored} | {
            "date": self.date.isoformat(),
            "notes": [note._asdict() for note in self.notes],
            "sections": [
                section._asdict() | {"tables": [_table_json(table) for table in section.tables]}
                for section in self.sections
            ],
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        if data.get("version") != VERSION:
            raise Refused(
                Code.NOT_READY,
                "This report was published by a newer version of the site. Upgrade to read it.",
            )
        parts: dict[str, Any] = {
            "date": datetime.date.fromisoformat(data["date"]),
            "notes": [Note(**note) for note in data["notes"]],
            "sections": [
                Section(**section | {"tables": [_table(table) for table in section["tables"]]})
                for section in data["sections"]
            ],
        }
        return cls(**{name: data[name] for name in cls._fields if name in data} | parts)


def long_date(date: datetime.date) -> str:
    return format_date(date, "l j F Y")


def lanes(first: int) -> str:
    return f"{first}–{first + 1}"


def _table_json(table: Table) -> dict[str, Any]:
    return table._asdict() | {"columns": [list(column) for column in table.columns]}


def _table(data: dict[str, Any]) -> Table:
    return Table(**data)._replace(columns=[Column(*column) for column in data["columns"]])
