"""Find a table's headings, and lay out its columns."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from leagues.exchange.spreadsheets.headings import IGNORED, role_of
from leagues.exchange.spreadsheets.roles import SCORE_ROLE, settle_roles
from leagues.exchange.spreadsheets.side_columns import add_side_roles
from leagues.exchange.spreadsheets.values import Column
from leagues.rules.names import spaceless_key
from leagues.tables.dates import readings
from leagues.tables.figures import is_blank, whole_number
from leagues.tables.rows import HEADING_ROWS, Row, letter_of
from scoring.positions import FRAMES

OF_THE_NIGHT = ("date", "year", "month", "day", "week", "bowler", "first-name", "last-name", "bowler-id")
"""The roles that say whose night a row is of."""
_SAMPLE_ROWS = 300
_SHOWN_SAMPLES = 3
_SUBHEADING = re.compile(
    r"(?:ball|throw|roll|shot|b|t|r)? ?[123](?:st|nd|rd)?|fill|total|score", re.IGNORECASE
)


@dataclass
class Layout:
    """What each column holds.

    `roles` runs beside the heading's cells. `problems` say why the columns cannot be read.
    """

    heading: Row
    roles: list[str]
    samples: list[list[str]]
    problems: list[str] = field(default_factory=list)
    includes_handicap: bool = False
    """The only scores are headed as having handicap in them."""
    main_roles: frozenset[str] = frozenset()
    """The roles apart from those of the side columns."""
    unclaimed: Sequence[int] = ()
    """The columns that have no role, and that the user has not said to ignore."""

    @cached_property
    def at(self) -> dict[str, int]:
        """The column of each role."""
        return {role: column for column, role in enumerate(self.roles) if role}

    def numbered(self, prefix: str) -> list[tuple[int, int]]:
        """(number, column) for the roles `prefix-1`, `prefix-2` and so on, in order."""
        found = ((role.removeprefix(f"{prefix}-"), column) for role, column in self.at.items())
        return sorted((int(number), column) for number, column in found if number.isdigit())

    @property
    def has_scores(self) -> bool:
        return any(map(SCORE_ROLE.fullmatch, self.roles))

    @property
    def has_dates(self) -> bool:
        return "date" in self.at or {"year", "month", "day"} <= self.at.keys()

    @property
    def has_names(self) -> bool:
        return bool({"bowler", "first-name", "last-name", "named", "ball-by"} & self.at.keys())

    def cells_of(self, row: Row, *roles: str) -> tuple[str, ...]:
        return tuple(row.cell(self.at.get(role)) for role in roles)

    def name_of(self, column: int) -> str:
        return self.heading.cell(column) or letter_of(column)

    def columns(self) -> list[Column]:
        return [
            Column(letter_of(index), self.heading.cell(index), role, samples[:_SHOWN_SAMPLES])
            for index, (role, samples) in enumerate(zip(self.roles, self.samples, strict=True))
            if samples or self.heading.cell(index)
        ]


def is_heading(row: Row) -> bool:
    """Whether a row among the scores starts a new table."""
    # A row of scores can hold `Game 1` and `Player`, but it has a score too.
    has_number = any(whole_number(cell) is not None and len(cell) > 2 for cell in row.cells)
    return len(_worded_roles(row)) > 1 and not has_number


def _worded_roles(row: Row) -> set[str]:
    """The roles that a row's cells name in words.

    `7-2` could head a ball's column, but is more likely a frame. No heading is a date.
    """
    roles = {role_of(cell).name for cell in row.cells if not cell[:1].isdigit()} - {IGNORED}
    return set() if roles and any(map(readings, row.cells)) else roles


def find_heading(rows: Sequence[Row], assigned: Mapping[str, str]) -> int | None:
    """The index of the row of headings, or None when the scores start at once."""
    names = {spaceless_key(heading) for heading in assigned}
    top = rows[:HEADING_ROWS]
    meant = ([(role_of(cell).name, spaceless_key(cell)) for cell in row.cells] for row in top)
    counts = [len({role or key for role, key in row if role or key in names}) for row in meant]
    for index, row in enumerate(top):
        has_scores = any(SCORE_ROLE.fullmatch(role_of(cell).name) for cell in row.cells)
        if has_scores and is_heading(row) and counts[index] >= max(counts[index : index + 2]):
            return index
    is_worded = [_worded_roles(row) or names & set(map(spaceless_key, row.cells)) for row in top]
    if worded := [index for index in range(len(top)) if is_worded[index]]:
        return max(worded, key=lambda index: (counts[index], len(top[index].cells)))
    widest = max(range(len(top)), key=lambda index: len(top[index].cells))
    return None if any(whole_number(cell) is not None for cell in top[widest].cells) else widest


def is_subheading(row: Row) -> bool:
    """Whether this is the `Ball 1, Ball 2` row under a row of frames."""
    cells = [cell for cell in row.cells if cell]
    return len(cells) >= 2 * FRAMES and all(map(_SUBHEADING.fullmatch, cells))


def read_layout(heading: Row, rows: Sequence[Row], assigned: Mapping[str, str]) -> Layout:
    sample = [*rows[:_SAMPLE_ROWS], *rows[_SAMPLE_ROWS :: len(rows) // _SAMPLE_ROWS + 1]]
    width = max(len(row.cells) for row in (heading, *sample))
    samples = [[cell for row in sample if not is_blank(cell := row.cell(column))] for column in range(width)]
    headings = [heading.cell(column) for column in range(width)]
    found = settle_roles(headings, samples, assigned_roles(headings, assigned))
    names = list(found.names)
    add_side_roles(names, found.free, headings, samples)
    main_roles = frozenset(found.names) - {IGNORED}
    unclaimed = [column for column in found.free if not names[column]]
    return Layout(heading, names, samples, found.problems, found.includes_handicap, main_roles, unclaimed)


def assigned_roles(headings: Sequence[str], assigned: Mapping[str, str]) -> dict[int, str]:
    """The roles that the user gave to columns.

    A key names a column by its heading or, failing that, by its letter. `:C` is always a letter.
    """
    roles: dict[int, str] = {}
    for key, role in assigned.items():
        by_heading = [at for at, text in enumerate(headings) if spaceless_key(text) == spaceless_key(key)]
        by_letter = [at for at in range(len(headings)) if letter_of(at) == key.upper().lstrip(":")]
        roles |= dict.fromkeys(by_heading or by_letter, role)
    return roles
