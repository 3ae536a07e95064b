"""Find the tables in a pasted text: cells from a spreadsheet or a web page, or lines from a PDF."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import takewhile
from statistics import median
from typing import NamedTuple

from leagues.rules.names import one_line
from leagues.setup.sheets.cells import cells_of, is_blank, is_figure, number_in
from leagues.setup.sheets.headings import LETTER, NAMES, is_heading, phrases_of, role_of

DELIMITERS = "\t;|,"
_ALIGNED, SPACED = "aligned", "spaced"
_GAP = re.compile(r" {2,}")
# In `Team 7` the number is part of the name.
_TOKEN = re.compile(r"(?:team|bowler|player) #?\d+(?!\S)|bk \d+|\d+ ½|\S+", re.IGNORECASE)
_MOST_COLUMNS = 40
_MOST_TABLES = 10


class Row(NamedTuple):
    """A line under some headings. One that is not in their columns, such as a team's name, has no cells."""

    line: int
    text: str
    cells: Sequence[str] = ()
    is_title: bool = False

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
        return self.separator == SPACED

    @property
    def width(self) -> int:
        return min(max([len(self.headings), *(len(row.cells) for row in self.rows)]), _MOST_COLUMNS)

    def column(self, at: int) -> list[str]:
        return [cell for row in self.rows if not is_blank(cell := row.cell(at))]

    def typical(self, at: int) -> Decimal:
        return median([number_in(cell) or Decimal(0) for cell in self.column(at)] or [Decimal(0)])

    def holds_figures(self, at: int) -> bool:
        return sum(map(is_figure, self.column(at))) * 2 > len(self.column(at))


def find_tables(lines: Sequence[str]) -> tuple[list[Table], list[Row]]:
    """The tables whose headings are known, and the lines before the first."""
    tables: dict[object, Table] = {}
    before: list[Row] = []
    rows = before
    headed = [*map(_table_headed, lines), None]
    for number, text in enumerate(lines, 1):
        if not one_line(text).strip(",;|-:= "):
            continue
        # The upper line of a heading can look like a whole one.
        found = None if headed[number] else headed[number - 1]
        if found and (len(tables) < _MOST_TABLES or tuple(found.headings) in tables):
            # A team's name can stand above its own row of headings.
            has_title = rows and not _ends_in_figures(rows[-1].text) and "\t" not in rows[-1].text.strip()
            title = rows.pop() if has_title else None
            found.above = title.text if title else ""
            rows = tables.setdefault(tuple(found.headings), found).rows
            rows += [title._replace(is_title=True)] if title else []
        else:
            rows.append(Row(number, text))
    for table in tables.values():
        _cut_rows(table)
        _stack_blocks(table)
    return list(tables.values()), before


def _table_headed(line: str) -> Table | None:
    for delimiter in DELIMITERS:
        if delimiter in line and is_heading(cells := cells_of(line, delimiter)):
            return Table(_with_captain_first(cells), delimiter)
    # Columns that are lined up keep two of text apart. Otherwise, gaps say less than figures do.
    cells = _GAP.split(line.strip())
    if is_heading(cells) and len({*NAMES, "team"} & set(map(role_of, cells))) > 1:
        return Table(cells, _ALIGNED)
    phrases = phrases_of(one_line(line))
    roles = [role for phrase in phrases if (role := role_of(phrase))]
    has_figures = set(roles) & {"average", "entering", "handicap", "pins", "games", "won"}
    return (
        Table(phrases, SPACED)
        if is_heading(phrases) and has_figures and len(roles) * 2 > len(phrases)
        else None
    )


def _with_captain_first(headings: Sequence[str]) -> list[str]:
    """Before `Bowler 2`, `Captain` is bowler 1."""
    numbered = [each for each in headings if role_of(each) == "name" and each[-1].isdigit()]
    first = numbered[0].replace("2", "1") if numbered and numbered[0].endswith("2") else "Captain"
    return [first if each.lower() == "captain" else each for each in headings]


def _cut_rows(table: Table) -> None:
    roles = list(map(role_of, table.headings))
    text_at = next((at for at, role in enumerate(roles) if role in NAMES), None)
    text_at = roles.index("team") if text_at is None and "team" in roles else text_at or 0
    for at, (line, text, _, is_title) in enumerate(table.rows):
        if is_title:
            cells: Sequence[str] = ()
        elif table.is_spaced:
            cells = cut_spaced(text, roles[:text_at], roles[text_at + 1 :])
        else:
            cells = (
                _GAP.split(text.strip()) if table.separator == _ALIGNED else cells_of(text, table.separator)
            )
        filled = list(filter(None, cells))
        plain = filled[0] if len(filled) == 1 else text
        table.rows[at] = Row(line, one_line(plain).strip(",;| "), tuple(map(one_line, cells)))


def _stack_blocks(table: Table) -> None:
    """Give each bowler a row, where the same headings come several times across."""
    plain = [re.sub(r"[\W\d]", "", heading.lower()) for heading in table.headings]
    names = [at for at, heading in enumerate(table.headings) if role_of(heading) == "name"]
    if table.is_spaced or len(names) < 2 or plain[names[0]] != plain[names[1]]:
        return
    stride = names[1] - names[0]
    start = next(at for at in range(names[0] + 1) if plain[at] == plain[at + stride])
    blocks = [
        [
            row._replace(cells=(*row.cells[:start], *own))
            for row in table.rows
            if any(own := row.cells[at : at + stride]) or at == start
        ]
        for at in range(start, names[-1] + 1, stride)
    ]
    table.headings = table.headings[: start + stride]
    table.rows = [row for block in blocks for row in block]
    if start:  # A row is one team's, and the next may leave its name blank.
        table.rows.sort(key=lambda row: row.line)


def tokens_of(text: str) -> list[str]:
    return _TOKEN.findall(one_line(text))


def trailing_figures(tokens: Sequence[str]) -> list[str]:
    return list(takewhile(is_figure, reversed(tokens)))[::-1]


def _ends_in_figures(text: str) -> bool:
    return len(trailing_figures(tokens_of(re.sub("[,;|](?= ?\\d)", " ", text)))) > 1


def cut_spaced(text: str, before: Sequence[str], after: Sequence[str]) -> list[str]:
    """A name with the figures before and after it, or nothing if the line is not like that."""
    tokens, lead = tokens_of(text), []
    for role in before:
        fits = bool(tokens) and (len(tokens[0]) == 1 if role == LETTER else is_figure(tokens[0].rstrip(".")))
        lead.append(tokens.pop(0).rstrip(".") if fits else "")
    figures = trailing_figures(tokens)
    words = tokens[: len(tokens) - len(figures)]
    letters = [words.pop() if len(words) > 1 and len(words[-1]) == 1 else ""] if after[:1] == [LETTER] else []
    is_run_together = sum(is_figure(word) and len(word) > 1 for word in words) > 1 or any(
        re.search(r"[=/:]\d", word) for word in words
    )
    has_enough = len(figures) >= min(len(after) - len(letters), 2) or any("bk" in each for each in figures)
    if not words or is_run_together or not has_enough:
        return []
    return [*lead, " ".join(words), *letters, *figures]
