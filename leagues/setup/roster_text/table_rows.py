"""Read the rows of a table of standings, or of rosters."""

import re
from itertools import pairwise

from leagues.rules.names import is_vacancy, name_key
from leagues.rules.questions import Questions
from leagues.setup.roster_text.builder import Builder, names_substitutes
from leagues.setup.roster_text.cells import is_blank, is_figure, is_name, number_in
from leagues.setup.roster_text.columns import Columns, usual_width
from leagues.setup.roster_text.headings import role_of
from leagues.setup.roster_text.tables import Row, Table
from leagues.setup.roster_text.values import PastedTeam, digest
from scoring.errors import quoted

_TEAM, _BOWLER, _NEITHER = "team", "bowler", "neither"
_KINDS = {_TEAM: "A team’s name", _BOWLER: "A bowler with no figures", _NEITHER: "Neither: leave it out"}
_TOTALS = re.compile(r"(?:team |grand |scratch |league )?(?:totals?|averages?|handicap):?", re.IGNORECASE)
_TITLE = re.compile(r".*\b(?:rosters?|standings|averages|week \d+|page \d+)\b.*", re.IGNORECASE)
_NUMBERED = re.compile(r"(?:team ?#?(\d\d?) ?[-–:.]? |#?(\d\d?) ?[-–:] )(.+)", re.IGNORECASE)
_TEAM_DETAIL = re.compile(r"\blanes?:? \d+(?:-\d+)?|\b\w+ ?= ?[\d,]+", re.IGNORECASE)
_DIVISION = re.compile(r"(?:division:? (.+)|(.+) division)", re.IGNORECASE)


def read_standings(table: Table, columns: Columns, builder: Builder) -> None:
    division, width = "", usual_width(table)
    for row in table.rows:
        builder.line = row.line
        row = _with_number_in_name(row, columns, width) if table.is_spaced else row
        cells = columns.cells(row)
        name = cells.get("team") or cells.get("number", "")
        is_whole = is_figure(cells.get("won", "")) and (not table.is_spaced or len(row.cells) == width)
        is_team = name and not (_TOTALS.fullmatch(name) or is_vacancy(name) or name.lower() == "bye")
        # Last week's results, or the first half's, list the same teams again.
        if is_whole and is_team and name_key(name) not in builder.teams:
            number = _whole(cells.get("number", ""))
            if numbered := _NUMBERED.fullmatch(name):
                name, number = numbered[3], int(numbered[1] or numbered[2])
            if name.isdecimal():
                name, number = f"Team {name}", _whole(name)
            team = builder.teams[name_key(name)] = PastedTeam(builder.checked_name(name), number=number)
            team.division = builder.division(cells.get("division") or division)
            builder.add_standing(team, cells)
        elif titled := _DIVISION.fullmatch(row.text):
            division = titled[1] or titled[2]
        else:
            builder.leave_out(row.text)


def _with_number_in_name(row: Row, columns: Columns, width: int) -> Row:
    """`Club 300` has one figure more than the other rows."""
    at = columns.at.get("team", 0)
    if len(row.cells) != width + 1:
        return row
    return row._replace(cells=[*row.cells[:at], " ".join(row.cells[at : at + 2]), *row.cells[at + 2 :]])


def _whole(cell: str) -> int | None:
    return int(cell) if cell.isdecimal() and len(cell) < 4 else None


class RosterRows:
    def __init__(self, table: Table, columns: Columns, builder: Builder, questions: Questions) -> None:
        self._table, self._columns, self._builder, self._questions = table, columns, builder, questions
        self._has_team_column = bool({"team", "number"} & columns.at.keys())
        self._has_figures = any(map(table.holds_figures, columns.at.values()))
        self._bowlers = {row.line for row in table.rows if self._is_bowler(row)}
        rows = table.rows
        self._leading = {
            row.line for row, below in pairwise(rows) if below.line in self._bowlers
        } - self._bowlers
        first = [row.text for row in rows if row.line in self._leading and not _TITLE.fullmatch(row.text)][:1]
        self._are_numbered = any(_NUMBERED.fullmatch(_without_details(text)) for text in first)
        self._are_capitals = any(map(str.isupper, first)) and not any(
            row.text.isupper() for row in rows if row.line in self._bowlers
        )

    def read(self) -> None:
        builder = self._builder
        builder.team = builder.team if builder.sheet.shown else None
        for row in self._table.rows:
            builder.line = row.line
            cells = self._in_step(row)
            if _TOTALS.fullmatch(self._name(cells) or next(filter(None, row.cells), "")) or _TOTALS.fullmatch(
                cells.get("team", "")
            ):
                builder.leave_out(row.text)
            elif row.line in self._bowlers or (self._has_team_column and row.cells):
                self._read_cells(row, cells)
            elif row.cells and not any(map(is_name, row.cells)):
                self._read_nameless(row, cells)
            else:
                self._read_lone(row, cells)

    def _name(self, cells: dict[str, str]) -> str:
        if cells.get("name") and ("first" in cells) != ("last" in cells):  # `Name` beside `Surname`.
            return f"{cells.get('first', '')} {cells['name']} {cells.get('last', '')}".strip()
        return cells.get("name") or f"{cells.get('first', '')} {cells.get('last', '')}".strip()

    def _is_bowler(self, row: Row) -> bool:
        name = self._name(self._columns.cells(row))
        if not name or (
            _NUMBERED.fullmatch(_without_details(row.text)) and not any(map(is_figure, row.cells))
        ):
            return False
        if self._has_team_column or not self._has_figures:
            return True
        ranked = self._builder.teams.get(name_key(name))
        is_team = bool(ranked and ranked.standing and not self._builder.singles) or names_substitutes(name)
        return sum(map(bool, row.cells)) > 1 and not is_team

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
            self._builder.start_team(team, _whole(cells.get("number", "")))
        if name:
            self._builder.add_bowler(name, cells)
        elif not team:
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
        numbered = _NUMBERED.fullmatch(text)
        name, number = (
            (numbered[3], int(numbered[1] or numbered[2])) if numbered else (text.rstrip(":"), None)
        )
        kind = self._kind(row, name, is_numbered=bool(numbered), has_name=bool(self._name(cells)))
        if kind == _TEAM:
            self._builder.start_team(name, number)
        elif kind == _BOWLER:
            self._builder.add_bowler(text, dict.fromkeys(cells, ""))
        else:
            self._builder.leave_out(row.text)

    def _kind(self, row: Row, name: str, *, is_numbered: bool, has_name: bool) -> str:
        builder, leads = self._builder, row.line in self._leading
        if names_substitutes(name) or (
            not builder.singles and (builder.known_team(name) or (is_numbered and leads))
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
        if is_vacancy(name) or (has_style and has_name):
            return _BOWLER
        usual = _TEAM if leads and not has_style else _BOWLER if has_name else _NEITHER
        return self._questions.ask(
            f"line:{digest(row.text)}", f"Line {row.line}: what is {quoted(name)}?", _KINDS, usual
        )


def _without_details(text: str) -> str:
    return " ".join(_TEAM_DETAIL.sub("", text).split())


def _adds_up(cells: dict[str, str]) -> bool:
    pins, games, average = (number_in(cells.get(role, "")) for role in ("pins", "games", "average"))
    return bool(pins and games and average and abs(pins / games - average) < 1)
