"""A file's cells as text, and the limits on how many there may be."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from leagues.tables.faults import InvalidSheet, refusal

MAX_BYTES = 20 * 1024**2
MAX_UNPACKED_BYTES = 200 * 1024**2
MAX_ROWS = 200_000
MAX_COLUMNS = 500
LAST_ROW = 1_048_576
MAX_CELL_LENGTH = 1000
# Together these keep an import within 512 MB.
MAX_CELLS = 8_000_000
MAX_TEXTS, MAX_CHARACTERS = 500_000, 20_000_000
MAX_GAMES_IN_A_FILE, MAX_BOWLERS_IN_A_FILE = 500_000, 50_000
# Titles and headings do not count toward the limit on rows.
HEADING_ROWS = 60

_PADDING = " \t\r\n\xa0\u2003\u2009\u202f\u3000\u200b\u200e\u200f\ufeff"


class Edges(NamedTuple):
    """Where a word begins and ends, in widths of a letter."""

    left: float
    right: float


class Row(NamedTuple):
    """With `edges`, each cell is one word of a printed line. With none, a cell's index is its column."""

    number: int
    cells: Sequence[str]
    edges: Sequence[Edges] = ()

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Table(NamedTuple):
    """One worksheet or page, without its empty rows."""

    name: str
    rows: list[Row]
    is_hidden: bool = False
    hidden_rows: Collection[int] = ()
    """By their numbers. They are among `rows`, as the cells of hidden columns are."""
    hidden_columns: Collection[int] = ()
    counts_from_1904: bool = False
    """Its workbook numbers the days as an old Mac did."""


class Cells:
    """Tidies one file's rows, and counts what they hold. A text that repeats is kept once."""

    def __init__(self) -> None:
        self._texts: dict[str, str] = {}
        self._cells = self._characters = 0

    def tidy(self, cells: Iterable[str]) -> tuple[str, ...]:
        """A row's cells without padding, and without the empty ones at the end. Raises InvalidSheet."""
        tidied = [cell.strip(_PADDING)[:MAX_CELL_LENGTH] for cell in cells]
        while tidied and not tidied[-1]:
            tidied.pop()
        if len(tidied) > MAX_COLUMNS:
            raise too_wide()
        self._cells += len(tidied)
        self._characters += sum(len(cell) for cell in tidied if cell not in self._texts)
        row = tuple(map(self._texts.setdefault, tidied, tidied))
        if self._cells > MAX_CELLS:
            raise too_much(f"{MAX_CELLS:,} cells")
        if len(self._texts) > MAX_TEXTS or self._characters > MAX_CHARACTERS:
            raise too_much(f"{MAX_TEXTS:,} different values, of {MAX_CHARACTERS:,} characters in all")
        return row


def too_much(limit: str) -> InvalidSheet:
    return refusal(f"this file holds too much: the limit is {limit}, so split it")


def too_many_rows(limit: int) -> InvalidSheet:
    advice = "split it" if limit >= MAX_ROWS else "split it, or use the import_scores command"
    return refusal(f"this file has too many rows: the limit is {limit:,}, so {advice}")


def too_wide() -> InvalidSheet:
    return refusal(f"this file is too wide: the limit is {MAX_COLUMNS} columns")


def letter_of(column: int) -> str:
    """A column's letter: 0 is A and 26 is AA."""
    return (letter_of(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
