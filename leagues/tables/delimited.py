"""CSV and its relatives, with whatever separator they were saved."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice

from leagues.tables.faults import Place, refusal
from leagues.tables.rows import (
    HEADING_ROWS,
    LAST_ROW,
    MAX_COLUMNS,
    Cells,
    Row,
    Table,
    too_many_rows,
    too_wide,
)
from scoring.text import from_cell

_ALIGNED = "aligned"
_SEPARATORS = (",", "\t", ";", "|", _ALIGNED, " ")
_END = "\x03end"
_SAMPLE = 1 << 16
_LONGEST_LINE = 100_000
_LINE = re.compile(r".*\n|.+")
_GAP = re.compile(r" {2,}")
_RULE = re.compile(r":?[-=]{3,}:?")


Known = Callable[[Sequence[str]], int]
"""How many of a row's cells are headings that a kind of sheet knows."""


def separator_of(text: str, known: Known) -> str:
    return max(_SEPARATORS, key=lambda each: _fit(text[:_SAMPLE], each, known))


def read_delimited(text: str, known: Known, *, max_rows: int) -> Table:
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > LAST_ROW:
        raise too_many_rows(max_rows)
    separator = separator_of(text, known)
    rows: list[Row] = []
    held = Cells()
    for number, raw in _records(text, separator):
        cells = held.tidy(raw) if any(raw) else ()
        if not cells or (len(cells[-1]) > 2 and all(map(_RULE.fullmatch, filter(None, cells)))):
            continue
        if len(rows) >= max_rows + HEADING_ROWS:
            raise too_many_rows(max_rows)
        rows.append(Row(number, cells))
    if "'" in text:
        for index, row in enumerate(rows):
            rows[index] = Row(row.number, tuple(map(from_cell, row.cells)))
    return Table("", rows)


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Cut the text into rows.

    A stray quotation mark is refused, as it would draw later rows' games into one cell.
    """
    number, has_quotes = 1, '"' in text
    with suppress(csv.Error):
        for raw in _split(chain(_lines(text), [_END]), separator):
            if raw == [_END]:
                return
            if has_quotes and any(_holds_rows(cell, len(raw), separator) for cell in raw if "\n" in cell):
                break
            yield number, raw
            number += 1
    raise refusal('a quotation mark (") in this row is never closed', Place("", number))


def _holds_rows(cell: str, width: int, separator: str) -> bool:
    whole_lines = [line for line in cell.split("\n")[1:-1] if line]
    is_row = [line.count(separator) >= max(width - 1, 1) for line in whole_lines]
    return cell.endswith(_END) or (bool(is_row) and all(is_row))


def _lines(text: str) -> Iterator[str]:
    for line in _LINE.finditer(text):
        if line.end() - line.start() > _LONGEST_LINE:
            raise too_wide()
        yield line[0]


def _split(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    if separator == _ALIGNED:
        return (_GAP.split(line.strip()) for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _fit(sample: str, separator: str, known: Known) -> tuple[int, int]:
    """How well a separator suits the file.

    The right separator cuts one row into headings; failing that, most rows into several cells.
    """
    try:
        rows = list(islice(_split(io.StringIO(sample), separator), 4 * HEADING_ROWS))
    except csv.Error:
        return 0, 0
    headings = max((known(row[:MAX_COLUMNS]) for row in rows), default=0)
    if separator == " ":
        # Any title has spaces in it, so they separate cells only when nothing else does.
        return (0, 0) if any(sign in sample for sign in ",;\t|") else (headings, 0)
    return headings, sum(len(row) > 1 for row in rows)
