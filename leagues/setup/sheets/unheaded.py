"""A table whose headings are missing or not known. A list of teams, bowlers and averages is not one."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import dropwhile, pairwise, takewhile

from leagues.rules.names import is_vacancy, one_line
from leagues.rules.settings import MAX_SCORE
from leagues.setup.sheets.cells import cells_of, is_blank, is_figure, is_name, number_in
from leagues.setup.sheets.headings import NAMES, role_of
from leagues.setup.sheets.tables import (
    DELIMITERS,
    SPACED,
    Row,
    Table,
    cut_spaced,
    tokens_of,
    trailing_figures,
)
from leagues.setup.sheets.values import digest
from leagues.tables.questions import Questions
from scoring.errors import quoted


def find_unheaded(rows: Sequence[Row], questions: Questions, *, singles: bool) -> Table | None:
    # In a PDF's text, the only commas are those of thousands, or of `Lee, Ann`.
    spaced = [
        row for row in rows if _has_totals(row.text) and not re.search(r", \d|[\t;|]", row.text.strip())
    ]
    if len(spaced) * 3 > len(rows):
        lead = [""] * min(len(list(takewhile(is_figure, tokens_of(row.text)))) for row in spaced)
        cut = [Row(row.line, one_line(row.text), tuple(cut_spaced(row.text, lead, ["", ""]))) for row in rows]
        return Table((), SPACED, rows=cut)
    for delimiter in DELIMITERS:
        cut = [
            Row(row.line, one_line(row.text).strip(",;| "), tuple(cells_of(row.text, delimiter)))
            for row in rows
        ]
        if len(cut) > 1 and sum(len(row.cells) > 1 for row in cut) * 2 > len(cut):
            return _delimited(Table((), delimiter, rows=cut), questions, singles=singles)
    return None


def _delimited(table: Table, questions: Questions, *, singles: bool) -> Table | None:
    first, *rest = list(dropwhile(lambda row: sum(map(bool, row.cells)) < 2, table.rows)) or table.rows
    below = Table(first.cells, table.separator, rows=[row for row in rest if row.cells != first.cells])
    if _is_heading(first, below, None if singles or first is not table.rows[0] else questions):
        below.rows[:0] = [row._replace(cells=()) for row in table.rows if row.line < first.line]
        return below
    has_totals = sum(map(_has_figures_together, table.rows)) * 3 > len(table.rows)
    texts = [at for at in range(table.width) if table.column(at) and not table.holds_figures(at)]
    is_whole = all(is_name(row.cell(0)) and is_name(row.cell(1)) for row in table.rows)
    has_team_second = not singles and is_whole and texts == [0, 1] and _repeating_column(table) == 1
    return table if has_totals or has_team_second else None


def _has_totals(text: str) -> bool:
    figures = trailing_figures(tokens_of(text))
    return len(figures) > 2 or (
        len(figures) == 2 and any((number_in(each) or 0) > MAX_SCORE for each in figures)
    )


def _has_figures_together(row: Row) -> bool:
    return any(map(all, pairwise(is_figure(cell) and not is_blank(cell) for cell in row.cells)))


def _repeating_column(table: Table) -> int | None:
    """The first column of names in which one repeats, as a team's does."""
    for at in range(table.width):
        names = Counter(cell for cell in table.column(at) if is_name(cell) and not is_vacancy(cell))
        if max(names.values(), default=0) > 1:
            return at
    return None


def _is_heading(first: Row, below: Table, questions: Questions | None) -> bool:
    """Words above figures are headings. Words above words may be, which is asked if there are `questions`."""
    is_words = all(is_name(cell) and not re.search(r":|\d\d", cell) for cell in first.cells)
    if not is_words or len(first.cells) < max(below.width, 2):
        return False
    if any(map(below.holds_figures, range(below.width))) or {*NAMES, "team"} & set(map(role_of, first.cells)):
        return True
    at = _repeating_column(below)
    if questions is None or at is None or first.cell(at) in below.column(at):
        return False
    text = f"Is line {first.line}, {quoted(first.text)}, a row of headings?"
    return questions.ask(f"headings:{digest(first.text)}", text, {"yes": "Yes", "no": "No"}) != "no"
