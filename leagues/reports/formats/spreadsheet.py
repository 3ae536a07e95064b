"""A report as CSV: each table under its title, with numbers as numbers."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from leagues.reports.printout.value import AVERAGE, BOOK, Cell, Column, Printout, Table
from scoring.text import csv_row


def render_csv(report: Printout) -> bytes:
    return csv_bytes(_rows(report))


def render_table_csv(table: Table) -> bytes:
    return csv_bytes([table.headings, *table.rows])


def csv_bytes(rows: Iterable[Sequence[object]]) -> bytes:
    # Excel reads UTF-8 only after a byte-order mark.
    return csv_text(rows).encode("utf-8-sig")


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    out = io.StringIO()
    csv.writer(out).writerows(map(csv_row, rows))
    return out.getvalue()


def _rows(report: Printout) -> Iterator[Sequence[Cell]]:
    heading = [report.league, report.season, report.week_text, report.date.isoformat(), report.status]
    yield [*heading, report.particulars] if report.particulars else heading
    for section in report.sections:
        for table in section.tables:
            yield from ([], [section.title, table.title] if table.title else [section.title])
            yield [column.label for column in table.columns]
            yield from ([*map(_plain, table.columns, row)] for row in table.rows)
    if report.message:
        yield from ([], ["From the secretary"], [report.message])
    for note in report.notes:
        yield from ([], [note.title], *([line] for line in note.lines))


def _plain(column: Column, cell: Cell) -> Cell:
    """A book average stays a number, for the programs that read this."""
    return int(cell.removeprefix(BOOK)) if column.kind == AVERAGE and isinstance(cell, str) else cell
