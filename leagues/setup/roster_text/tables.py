"""Find the tables in a pasted text: cells from a spreadsheet or a web page, or lines from a PDF."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise, takewhile
from typing import NamedTuple

from leagues.rules.names import one_line
from leagues.rules.questions import Questions
from leagues.rules.settings import MAX_SCORE
from leagues.setup.roster_text.cells import cells_of, is_blank, is_figure, is_name, number_in
from leagues.setup.roster_text.headings import LETTER, NAMES, is_heading, phrases_of, role_of
from leagues.setup.roster_text.values import digest
from scoring.errors import quoted

DELIMITERS = "\t;|,"
_ALIGNED, _SPACED = "aligned", "spaced"
_GAP = re.compile(r" {2,}")
# In `Team 7` the number is part of the name, and in `34 1/2` part of the points.
_TOKEN = re.compile(r"(?:team|bowler|player) #?\d+(?!\S)|bk \d+|\d+ ½|\S+", re.IGNORECASE)
_MOST_COLUMNS = 40
_MOST_TABLES = 10


class Row(NamedTuple):
    """A line under some headings. One that is not in their columns, such as a team's name, has no cells."""

    line: int
    text: str
    cells: Sequence[str] = ()

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass
class Table:
    """All the rows under one set of headings, however often that is repeated."""

    headings: Sequence[str]
    separator: str
    above: str = ""
    """The line before, which can hold the upper half of each heading."""
    rows: list[Row] = field(default_factory=list)

    @property
    def is_spaced(self) -> bool:
        return self.separator == _SPACED

    @property
    def width(self) -> int:
        return min(max([len(self.headings), *(len(row.cells) for row in self.rows)]), _MOST_COLUMNS)

    def column(self, at: int) -> list[str]:
        return [cell for row in self.rows if not is_blank(cell := row.cell(at))]

    def holds_figures(self, at: int) -> bool:
        return sum(map(is_figure, self.column(at))) * 2 > len(self.column(at))


def find_tables(lines: Sequence[str], questions: Questions) -> tuple[list[Table], list[Row]]:
    """The tables, and the lines before the first. With no table, the text is a list."""
    tables: dict[object, Table] = {}
    before: list[Row] = []
    rows = before
    for number, text in enumerate(lines, 1):
        if not one_line(text).strip(",;|-:= "):
            continue
        found = _table_headed(text)
        if found and (len(tables) < _MOST_TABLES or tuple(found.headings) in tables):
            # A team's name can stand above its own row of headings.
            title = (
                rows.pop()
                if rows and not _ends_in_figures(rows[-1].text) and "\t" not in rows[-1].text.strip()
                else None
            )
            found.above = title.text if title else ""
            rows = tables.setdefault(tuple(found.headings), found).rows
            rows += [title._replace(line=-title.line)] if title else []
        else:
            rows.append(Row(number, text))
    if not tables and (table := _unheaded(before, questions)):
        return [table], []
    for table in tables.values():
        _cut_rows(table)
    return list(tables.values()), before


def _table_headed(line: str) -> Table | None:
    for delimiter in DELIMITERS:
        if delimiter in line and is_heading(cells := cells_of(line, delimiter)):
            return Table(cells, delimiter)
    # Columns that are lined up keep two of text apart. Otherwise, gaps say less than figures do.
    cells = _GAP.split(line.strip())
    if is_heading(cells) and len({*NAMES, "team"} & set(map(role_of, cells))) > 1:
        return Table(cells, _ALIGNED)
    phrases = phrases_of(one_line(line))
    is_mostly_known = sum(bool(role_of(phrase)) for phrase in phrases) * 2 > len(phrases)
    return Table(phrases, _SPACED) if is_heading(phrases) and is_mostly_known else None


def _cut_rows(table: Table) -> None:
    roles = list(map(role_of, table.headings))
    text_at = next((at for at, role in enumerate(roles) if role in NAMES), None)
    text_at = roles.index("team") if text_at is None and "team" in roles else text_at or 0
    for at, (line, text, _) in enumerate(table.rows):
        if line < 0:
            cells: Sequence[str] = ()
        elif table.is_spaced:
            cells = _cut_spaced(text, roles[:text_at], roles[text_at + 1 :])
        else:
            cells = (
                _GAP.split(text.strip()) if table.separator == _ALIGNED else cells_of(text, table.separator)
            )
        table.rows[at] = Row(abs(line), one_line(text).strip(",;| "), list(map(one_line, cells)))


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(re.sub(r"(?<=\d) 1/2\b", "½", one_line(text)))


def _trailing(tokens: Sequence[str]) -> list[str]:
    return list(takewhile(is_figure, reversed(tokens)))[::-1]


def _ends_in_figures(text: str) -> bool:
    return len(_trailing(_tokens(re.sub("[,;|](?= ?\\d)", " ", text)))) > 1


def _cut_spaced(text: str, before: Sequence[str], after: Sequence[str]) -> list[str]:
    """A name with the figures before and after it, or nothing if the line is not like that."""
    tokens, lead = _tokens(text), []
    for role in before:
        fits = bool(tokens) and (len(tokens[0]) == 1 if role == LETTER else is_figure(tokens[0].rstrip(".")))
        lead.append(tokens.pop(0).rstrip(".") if fits else "")
    figures = _trailing(tokens)
    words = tokens[: len(tokens) - len(figures)]
    letters = [words.pop() if len(words) > 1 and len(words[-1]) == 1 else ""] if after[:1] == [LETTER] else []
    is_run_together = sum(map(is_figure, words)) > 1 or any(re.search(r"[=/:]\d", word) for word in words)
    if not words or is_run_together or len(figures) < min(len(after) - len(letters), 2):
        return []
    return [*lead, " ".join(words), *letters, *figures]


def _unheaded(rows: Sequence[Row], questions: Questions) -> Table | None:
    """A table whose headings are missing or not known. A list of teams, bowlers and averages is not one."""
    for delimiter in DELIMITERS:
        cut = [
            row._replace(text=one_line(row.text).strip(",;| "), cells=cells_of(row.text, delimiter))
            for row in rows
        ]
        if (
            len(cut) > 1
            and sum(len(row.cells) > 1 for row in cut) * 2 > len(cut)
            and not _is_spaced(rows, delimiter)
        ):
            first, rest = cut[0], Table((), delimiter, rows=cut[1:])
            if _is_unknown_heading(first, rest, questions):
                return Table(first.cells, delimiter, rows=cut[1:])
            has_run = sum(
                any(
                    is_figure(a) and is_figure(b) and not is_blank(a) and not is_blank(b)
                    for a, b in pairwise(row.cells)
                )
                for row in cut
            )
            is_team_later = _repeating_column(Table((), delimiter, rows=cut)) not in (None, 0) and is_name(
                first.cell(0)
            )
            return Table((), delimiter, rows=cut) if has_run * 3 > len(cut) or is_team_later else None
    if not _is_spaced(rows, ","):
        return None
    lead = min(len(list(takewhile(is_figure, _tokens(row.text)))) for row in rows if _has_totals(row.text))
    return Table(
        (),
        _SPACED,
        rows=[Row(line, one_line(text), _cut_spaced(text, [""] * lead, ["", ""])) for line, text, _ in rows],
    )


def _has_totals(text: str) -> bool:
    figures = _trailing(_tokens(text))
    return len(figures) > 2 or (
        len(figures) == 2 and any((number_in(each) or 0) > MAX_SCORE for each in figures)
    )


def _is_spaced(rows: Sequence[Row], delimiter: str) -> bool:
    """Whether any commas are only those of thousands, or of `Lee, Ann`."""
    with_totals = [
        row for row in rows if _has_totals(row.text) and not re.search(r", \d|\t", row.text.strip())
    ]
    return delimiter == "," and len(with_totals) * 3 > len(rows)


def _repeating_column(table: Table) -> int | None:
    """The first column of names in which one repeats, as a team's does."""
    for at in range(table.width):
        names = Counter(filter(is_name, table.column(at)))
        if max(names.values(), default=0) > 1:
            return at
    return None


def _is_unknown_heading(first: Row, rest: Table, questions: Questions) -> bool:
    is_words = all(is_name(cell) and not re.search(r":|\d\d", cell) for cell in first.cells)
    if not is_words or len(first.cells) < max(rest.width, 2):
        return False
    if any(rest.holds_figures(at) for at in range(rest.width)) or any(
        role_of(cell) in (*NAMES, "team") for cell in first.cells
    ):
        return True
    at = _repeating_column(rest)
    if at is None or first.cell(at) in rest.column(at):
        return False
    text = f"Is line {first.line}, {quoted(first.text)}, a row of headings?"
    return questions.ask(f"headings:{digest(first.text)}", text, {"yes": "Yes", "no": "No"}) != "no"
