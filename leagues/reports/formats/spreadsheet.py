"""A report as CSV: each table under its title, with numbers as numbers."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from leagues.reports.printout.value import Cell, Printout, Table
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
    yield [report.league, report.season, report.week_text, report.date.isoformat(), report.status]
    for section in report.sections:
        for table in section.tables:
            yield from ([], [section.title, table.title] if table.title else [section.title])
            yield [column.label for column in table.columns]
            yield from table.rows
    if report.message:
        yield from ([], ["From the secretary"], [report.message])
    for note in report.notes:
        yield from ([], [note.title], *([line] for line in note.lines))
