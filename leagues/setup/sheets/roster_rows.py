"""Read the rows of a roster, and tell a team's name among them from a bowler's."""

import re
from collections.abc import Mapping
from itertools import pairwise

from leagues.rules.names import is_vacancy, name_key
from leagues.setup.sheets.builder import Builder, names_substitutes
from leagues.setup.sheets.cells import (
    is_blank,
    is_figure,
    is_name,
    is_totals,
    number_in,
    numbered_team,
    small_number,
)
from leagues.setup.sheets.columns import Columns
from leagues.setup.sheets.headings import role_of
from leagues.setup.sheets.tables import Row, Table
from leagues.setup.sheets.values import SUBSTITUTES, digest
from leagues.tables.questions import Questions
from scoring.errors import quoted

_TEAM, _BOWLER, _NEITHER = "team", "bowler", "neither"
_KINDS = {_TEAM: "A team’s name", _BOWLER: "A bowler with no figures", _NEITHER: "Neither: leave it out"}
_FOOTER_KINDS = {_TEAM: "A team with no bowlers yet", _NEITHER: "A note: leave it out"}
_TITLE = re.compile(r".*\b(?:rosters?|standings|(?<!of )averages|week \d+|page \d+)\b.*", re.IGNORECASE)
_TEAM_DETAIL = re.compile(
    r"^lanes?:? [\d-]+|\blanes?:? [\d-]+(?= *$| \w+ ?=)|\b\w+ ?= ?[\d,]+", re.IGNORECASE
)


class RosterRows:
    def __init__(self, table: Table, columns: Columns, builder: Builder, questions: Questions) -> None:
        self._table, self._columns, self._builder, self._questions = table, columns, builder, questions
        self._has_team_column = bool({"team", "number"} & columns.at.keys())
        self._has_figures = any(map(table.holds_figures, columns.at.values()))
        rows = table.rows
        names = "".join(self._name(columns.cells(row)) for row in rows)
        self._has_small_letters = any(map(str.islower, names))
        self._bowlers = set(filter(self._is_bowler, rows))
        self._leading = {row for row, below in pairwise(rows) if below in self._bowlers} - self._bowlers
        first = [row.text for row in rows if row in self._leading and not _TITLE.fullmatch(row.text)][:1]
        self._are_numbered = any(numbered_team(_without_details(text))[1] for text in first)
        self._are_capitals = any(map(str.isupper, first)) and not any(
            row.text.isupper() for row in self._bowlers
        )
        self._footer = self._rows_set_apart() if self._has_team_column and self._bowlers else set()

    def _rows_set_apart(self) -> set[Row]:
        """Lone cells below the last bowler and a blank line are more often notes than empty teams."""
        last = max(row.line for row in self._bowlers)
        below = [row for row in self._table.rows if row.line > last]
        return {
            row
            for count, row in enumerate(below, 1)
            if row.line > last + count and row.text == self._columns.cells(row).get("team")
        }

    def read(self) -> None:
        builder = self._builder
        builder.team = builder.team if builder.sheet.shown else None
        # A later table with no teams of its own, such as the high averages, lists the same people again.
        earlier = (
            set()
            if self._has_team_column
            else {bowler.name for team in builder.teams.values() for bowler in team.bowlers}
        )
        for row in self._table.rows:
            builder.line = row.line
            cells = self._in_step(row)
            name = self._name(cells)
            if is_totals(name or next(filter(None, row.cells), "")) or name in earlier or self._is_note(row):
                builder.leave_out(row.text)
            elif row in self._bowlers or (self._has_team_column and row.cells):
                self._read_cells(row, cells)
            elif row.cells and not any(map(is_name, row.cells)):
                self._read_nameless(row, cells)
            else:
                self._read_lone(row, cells)

    def _is_note(self, row: Row) -> bool:
        return row in self._footer and self._ask(row, row.text, _NEITHER, _FOOTER_KINDS) == _NEITHER

    def _name(self, cells: dict[str, str]) -> str:
        if cells.get("name") and ("first" in cells) != ("last" in cells):  # `Name` beside `Surname`.
            return f"{cells.get('first', '')} {cells['name']} {cells.get('last', '')}".strip()
        return cells.get("name") or f"{cells.get('first', '')} {cells.get('last', '')}".strip()

    def _is_bowler(self, row: Row) -> bool:
        name = self._name(self._columns.cells(row))
        if not name or (numbered_team(_without_details(row.text))[1] and not any(map(is_figure, row.cells))):
            return False
        if self._has_team_column or not self._has_figures:
            return True
        ranked = self._builder.teams.get(name_key(name))
        is_team = bool(ranked and ranked.standing and not self._builder.singles) or names_substitutes(name)
        is_title = name.isupper() and self._has_small_letters and not any(map(is_figure, row.cells))
        return sum(map(bool, row.cells)) > 1 and not (is_team or is_title)

    def _in_step(self, row: Row) -> dict[str, str]:
        """A PDF's line has no trace of an empty entering average, but the other figures show it."""
        cells, gap = self._columns.cells(row), self._columns.at.get("entering")
        if self._table.is_spaced and gap is not None and not _adds_up(cells):
            shifted = self._columns.cells(row._replace(cells=[*row.cells[:gap], "", *row.cells[gap:]]))
            return shifted if _adds_up(shifted) else cells
        return cells

    def _read_cells(self, row: Row, cells: dict[str, str]) -> None:
        team = cells.get("team") or cells.get("number")
        name = self._name(cells)
        if team:
            team = SUBSTITUTES if team in ("-", "–", "—") else team
            self._builder.start_team(team, small_number(cells.get("number", "")))
        if name:
            self._builder.add_bowler(name, cells)
        elif not team or sum(map(is_figure, row.cells)) > 1:
            self._read_nameless(row, cells)

    def _read_nameless(self, row: Row, cells: dict[str, str]) -> None:
        """A row of figures alone is a team's totals, unless it is just an average."""
        if sum(map(bool, row.cells)) == 1 and not is_blank(cells.get("average") or cells.get("entering", "")):
            self._builder.fault("there is an average but no bowler")
        else:
            self._builder.leave_out(row.text)

    def _read_lone(self, row: Row, cells: dict[str, str]) -> None:
        """A line with no figures: a team's name, a new bowler, or a title."""
        text = (
            self._name(cells)
            if sum(map(bool, row.cells)) > 1 and self._name(cells)
            else _without_details(row.text)
        )
        name, number = numbered_team(text)
        kind = self._kind(row, name, is_marked=name != text, has_name=bool(self._name(cells)))
        if kind == _TEAM:
            self._builder.start_team(name, number)
        elif kind == _BOWLER:
            self._builder.add_bowler(text, dict.fromkeys(cells, ""))
        else:
            self._builder.leave_out(row.text)

    def _kind(self, row: Row, name: str, *, is_marked: bool, has_name: bool) -> str:
        builder, leads = self._builder, row in self._leading
        if names_substitutes(name) or (
            not builder.singles and (builder.known_team(name) or (is_marked and leads))
        ):
            return _TEAM
        is_prose = any(letter.isdigit() for letter in name) and not leads
        if (
            not name
            or _TITLE.fullmatch(name)
            or is_prose
            or all(map(role_of, name.split()))
            or self._has_team_column
        ):
            return _NEITHER
        if builder.singles:
            return _BOWLER if has_name else _NEITHER
        if not builder.team or (self._are_capitals and name.isupper() and not is_vacancy(name)):
            return _TEAM if leads or has_name else _NEITHER
        has_style = (
            self._are_capitals or self._are_numbered or any(team.standing for team in builder.teams.values())
        )
        if is_vacancy(name) or (self._are_capitals and has_name):
            return _BOWLER
        usual = _TEAM if leads else _BOWLER if has_name else _NEITHER
        # Unlike the other teams' names, it could still be one, and would take the bowlers below it.
        return self._ask(row, name, "" if leads and has_style else usual)

    def _ask(self, row: Row, name: str, usual: str, kinds: Mapping[str, str] = _KINDS) -> str:
        return self._questions.ask(
            f"line:{digest(row.text)}", f"Line {row.line}: what is {quoted(name)}?", kinds, usual
        )


def _without_details(text: str) -> str:
    return " ".join(_TEAM_DETAIL.sub("", text).split())


def _adds_up(cells: dict[str, str]) -> bool:
    pins, games, average = (number_in(cells.get(role, "")) for role in ("pins", "games", "average"))
    return bool(pins and games and average and abs(pins / games - average) < 1)
