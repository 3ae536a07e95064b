"""Which of a workbook's cells are read: the worksheet that was named, and what is hidden only if wanted."""

from collections.abc import Iterator, Sequence

from leagues.exchange.spreadsheets.findings import some_of
from leagues.exchange.spreadsheets.layout import is_heading
from leagues.rules.names import spaceless_key
from leagues.tables.faults import refusal
from leagues.tables.questions import Questions
from leagues.tables.rows import HEADING_ROWS, Row, Table, letter_of
from scoring.errors import quoted

_CHOICES = {"read": "Read what is hidden too", "skip": "Leave out what is hidden"}


def named(tables: Sequence[Table], name: str) -> list[Table]:
    if found := [table for table in tables if spaceless_key(table.name) == spaceless_key(name)]:
        return [table._replace(is_hidden=False) for table in found]
    names = ", ".join(table.name for table in tables)
    raise refusal(f"there is no worksheet {quoted(name)}" + f": use one of {names}" * bool(names))


def wanted_cells(tables: Sequence[Table], questions: Questions) -> Iterator[Table]:
    def is_skipped(key: str, what: str) -> bool:
        return questions.ask(key, f"The worksheet {what}.", _CHOICES) == "skip"

    for table in tables:
        name, rows = quoted(table.name), table.rows
        may_have_scores = table.is_hidden and any(map(is_heading, rows[:HEADING_ROWS]))
        if may_have_scores and is_skipped(f"worksheet:{table.name}", f"{name} is hidden"):
            continue
        hidden = [row.number for row in rows if row.number in table.hidden_rows]
        if hidden and is_skipped(f"hidden-rows:{table.name}", f"{name} has hidden rows: {some_of(hidden)}"):
            rows = [row for row in rows if row.number not in table.hidden_rows]
        columns = sorted(at for at in table.hidden_columns if any(row.cell(at) for row in rows))
        letters = ",".join(map(letter_of, columns))
        if columns and is_skipped(f"hidden-columns:{letters}", f"{name} has hidden columns: {letters}"):
            rows = [
                Row(row.number, ["" if at in columns else cell for at, cell in enumerate(row.cells)])
                for row in rows
            ]
        yield table._replace(rows=rows)
