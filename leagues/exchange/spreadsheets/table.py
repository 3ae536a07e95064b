"""A file's cells as text, and the limits on how many there may be."""

from collections.abc import Sequence
from typing import NamedTuple

from leagues.exchange.spreadsheets.faults import InvalidSheet, refusal

MAX_BYTES = 20 * 1024**2
MAX_UNPACKED_BYTES = 200 * 1024**2
MAX_ROWS = 200_000
MAX_COLUMNS = 500
MAX_CELL_LENGTH = 1000
# Titles and headings do not count toward the limit on rows.
HEADING_ROWS = 60

_PADDING = " \t\r\n\xa0\u2003\u2009\u202f\u3000\u200b\u200e\u200f\ufeff"


class Row(NamedTuple):
    number: int
    cells: Sequence[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Table(NamedTuple):
    """One worksheet, without its empty rows."""

    name: str
    rows: list[Row]


def tidy(cells: Sequence[str]) -> tuple[str, ...]:
    """A row's cells without padding, and without the empty ones at the end."""
    tidied = [cell.strip(_PADDING)[:MAX_CELL_LENGTH] for cell in cells]
    while tidied and not tidied[-1]:
        tidied.pop()
    return tuple(tidied)


def too_many_rows(limit: int) -> InvalidSheet:
    advice = "split it" if limit >= MAX_ROWS else "split it, or use the import_scores command"
    return refusal(f"this file has too many rows: the limit is {limit:,}, so {advice}")


def too_wide() -> InvalidSheet:
    return refusal(f"this file is too wide: the limit is {MAX_COLUMNS} columns")
