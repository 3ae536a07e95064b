"""Read the rows of team standings."""

import re
from collections import Counter
from decimal import Decimal
from typing import NamedTuple

from leagues.rules.names import is_vacancy, name_key
from leagues.setup.sheets.builder import Builder
from leagues.setup.sheets.cells import is_figure, is_totals, number_in, numbered_team, small_number
from leagues.setup.sheets.columns import Columns
from leagues.setup.sheets.headings import POINT_ROLES
from leagues.setup.sheets.standings_columns import usual_width
from leagues.setup.sheets.tables import Row, Table
from leagues.setup.sheets.values import SheetTeam
from leagues.tables.questions import Questions

_DIVISION = re.compile(r"division:? (.+)|(.+) division", re.IGNORECASE)
_WHICH = {"first": "The first", "last": "The last"}


class _Ranked(NamedTuple):
    row: Row
    cells: dict[str, str]
    division: str


def read_standings(table: Table, columns: Columns, builder: Builder, questions: Questions) -> None:
    width, division = usual_width(table), ""
    contested = Counter(_contested(columns.cells(row)) for row in table.rows if len(row.cells) == width)
    by_team: dict[str, list[_Ranked]] = {}
    for row in table.rows:
        builder.line, cells = row.line, columns.cells(row)
        if table.is_spaced and len(row.cells) != width:
            cells = _with_one_more(row, columns, contested) if len(row.cells) == width + 1 else {}
        name = cells.get("team") or cells.get("number", "")
        # Where the cells are set apart, a slip in the points is a fault and not a line to pass over.
        is_whole = not table.is_spaced and len(row.cells) == width and is_figure(cells.get("lost", ""))
        has_points = is_whole or is_figure(cells.get("won", ""))
        if name and has_points and not (is_totals(name) or is_vacancy(name)):
            by_team.setdefault(name_key(name), []).append(_Ranked(row, cells, division))
        elif titled := _DIVISION.fullmatch(row.text):
            division = titled[1] or titled[2]
        else:
            builder.leave_out(row.text)
    which = "first"
    if sum(len(rows) > 1 for rows in by_team.values()) > 1:
        which = questions.ask(
            "standings", "The teams are listed more than once. Which are the standings now?", _WHICH
        )
    for key, rows in by_team.items():
        chosen = None if key in builder.teams else rows[-1 if which == "last" else 0]
        for each in rows:
            builder.line = each.row.line
            if each is chosen:
                _add_team(each, builder)
            else:
                builder.leave_out(each.row.text)


def _add_team(ranked: _Ranked, builder: Builder) -> None:
    cells = ranked.cells
    name, number = numbered_team(cells.get("team") or cells["number"])
    if bare := small_number(name):
        name, number = f"Team {bare}", bare
    number = number or small_number(cells.get("number", ""))
    division = builder.division(cells.get("division") or ranked.division)
    team = builder.teams[name_key(name)] = SheetTeam(
        builder.checked_name(name), number=number, division=division
    )
    builder.add_standing(team, cells)


def _contested(cells: dict[str, str]) -> Decimal:
    return sum(
        (number_in(cells.get(role, ""), may_be_grouped=False) or Decimal(0) for role in POINT_ROLES),
        Decimal(0),
    )


def _with_one_more(row: Row, columns: Columns, contested: Counter[Decimal]) -> dict[str, str]:
    """The extra figure ends a name, as in `Club 300`, or is unearned points. Their sum shows which."""
    name, after = columns.at.get("team", 0), columns.at.get("lost", len(row.cells) - 2) + 1

    def without(at: int) -> dict[str, str]:
        cells = columns.cells(row._replace(cells=[*row.cells[:at], *row.cells[at + 1 :]]))
        return cells | ({"unearned": row.cell(at)} if at == after else {})

    named = without(name + 1) | {"team": " ".join(row.cells[name : name + 2])}
    [(usual, _)] = contested.most_common(1)
    return min(
        [named, *map(without, range(after, name + 2, -1))], key=lambda cells: abs(_contested(cells) - usual)
    )
