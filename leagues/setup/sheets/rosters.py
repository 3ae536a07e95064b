"""Walk down a roster, and give each bowler to the team above."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise, takewhile

from leagues.rules.names import is_vacancy, name_key
from leagues.setup.sheets.bowlers import (
    add_checked,
    has_record,
    is_listed_again,
    is_named_total,
    why_no_bowler,
)
from leagues.setup.sheets.builder import Builder, name_faults, sentence
from leagues.setup.sheets.lists import split_average
from leagues.setup.sheets.names import is_name, is_totals, names_substitutes
from leagues.setup.sheets.roster_kind import BOWLER_ROLES, NAMES, ROSTER
from leagues.setup.sheets.roster_titles import SECTION, Titles, as_titled, is_prose, starts_another_list
from leagues.setup.sheets.values import LEAVE_OUT, SUBSTITUTES, SheetTeam, digest
from leagues.tables.figures import whole_number
from leagues.tables.printed import Block, Printed
from leagues.tables.reading import Reading
from scoring.errors import quoted

_TEAM, _SUBS, _BOWLER, _NOTE = "team", "substitutes", "bowler", "note"
_KINDS = {_TEAM: "A team", _SUBS: "The substitutes’ title", _BOWLER: "A bowler", _NOTE: "A note"}
_TEAM_LABELS = {"team": "Name", "number": "Team number", "division": "Division"}
_ALWAYS_OPEN = ("name", "team", "average", "pins", "games", "division")


class RosterRows:
    """`leftovers` are the lines that gave no team or bowler. `times` counts each text on the whole sheet."""

    def __init__(self, block: Block, reading: Reading, builder: Builder, times: Counter[str]) -> None:
        self._block, self._builder = block, builder
        self._rows = {line: _named(reading.cells(line)) for line in block.lines if line in reading.grid.rows}
        open_roles = {*reading.at, *_ALWAYS_OPEN} - {"first", "last", "number"}
        self._labels = {role: label for role, label in BOWLER_ROLES.items() if role in open_roles}
        self._has_team_column = bool({"team", "number"} & reading.at.keys())
        self._has_figures = any(ROSTER.by_role[role].most for role in reading.at)
        self._titles = Titles(block, {line: it["name"] for line, it in self._rows.items()}, builder, times)
        self._team: SheetTeam | None = None
        self._ends: dict[int, tuple[str, SheetTeam | None]] = {}
        """Where tables stand side by side, the page and team at the foot of each."""
        self._style = ""
        self._is_left_out = False
        self.leftovers: list[Printed] = []

    def read(self) -> None:
        groups = [(is_row, list(lines)) for is_row, lines in groupby(self._block.lines, key=self._is_row)]
        is_across = any(line.panel for line in self._block.lines)
        for at, (are_rows, lines) in enumerate(groups):
            if not are_rows:
                below = groups[at + 1][1][0] if at + 1 < len(groups) else None
                if below and any(it.panel == below.panel and starts_another_list(it) for it in lines):
                    self._team = None
                self._read_titles(lines, groups[at - 1][1][-1] if at else None, leads=bool(below))
                continue
            for line in lines:
                if is_across:
                    self._ask_where_it_goes_on(line)
                self._read_row(line, self._rows[line])
                self._ends[line.panel] = line.place.worksheet, self._team

    def _ask_where_it_goes_on(self, line: Printed) -> None:
        """At the top of a page, a column may go on from its own foot or from the column before it."""
        page, team = self._ends.get(line.panel, (line.place.worksheet, None))
        if page == line.place.worksheet or not (team and self._team) or team is self._team:
            return
        if self._team.is_substitutes or self._has_team_column or not self._rows[line]["name"]:
            return
        teams = {each.name: each for each in (team, self._team)}
        text = sentence(line.place, "say whose roster goes on here, from this line down")
        key, choices = f"goes-on:{digest(line.text)}", {name: name for name in teams}
        self._team = teams.get(self._builder.questions.ask(key, text, choices, hint=line.text), team)

    def _is_row(self, line: Printed) -> bool:
        if line not in self._rows or self._block.is_above(line):
            return False
        name = self._rows[line]["name"]
        if line.has_figures:
            return not names_substitutes(name)
        if self._has_team_column:
            return bool(name) or len(line.cells) > 1
        is_more_than_a_name = len(line.phrases) > 1 or not self._has_figures
        return bool(name) and is_more_than_a_name and not self._titles.style_of(line)

    def _read_titles(self, lines: Sequence[Printed], above: Printed | None, *, leads: bool) -> None:
        """The lines between two rows. If they `lead` to more bowlers, the last name is their team's."""
        over_prose = [line for line, below in pairwise(lines) if is_prose(below, below.text)]
        names = list(filter(self._titles.could_be_name, lines))
        titles = [
            line
            for line in lines
            if not line.has_figures and self._titles.style_of(line) in ("known", "numbered")
        ]
        if not titles and leads and not (self._builder.singles or self._has_team_column):
            titles = names[-1:]
        # Right below a team's bowlers, a name may be one more. If prose follows, it is that prose's title.
        below = (
            list(takewhile(lambda it: it not in titles and not SECTION.search(it.text), lines))
            if above
            else []
        )
        doubtful = [
            it
            for it in names
            if it.is_grid or not self._block.is_above(it)
            if (it in below and it not in over_prose)
            or ((self._team or titles) and split_average(it.text)[1])
        ]
        for line in lines:
            if above and line.has_figures and "w" not in line.shape:
                self._builder.set_aside(line, "a team’s totals")
            elif line in titles and (leads or self._titles.read(line).number):
                self._read_name(line, _TEAM)
                self._ends[line.panel] = line.place.worksheet, self._team
            elif line in doubtful:
                is_next = (
                    line.is_grid
                    and above is not None
                    and line.place.row == above.place.row + 1 + lines.index(line)
                )
                usual = (
                    (_TEAM if is_next else _NOTE) if self._has_team_column else _BOWLER * (is_next and leads)
                )
                self._read_name(line, usual)
            elif (
                line in names
                and self._builder.singles
                and not self._block.is_above(line)
                and line not in over_prose
            ):
                self._read_name(line, _BOWLER if line.is_grid else "")
            else:
                self.leftovers.append(line)

    def _read_name(self, printed: Printed, usual: str) -> None:
        """A line that is only a name. It is asked about where nothing, or something else, marks the teams."""
        builder, style = self._builder, self._titles.style_of(printed)
        name, number, team = self._titles.read(printed)
        if is_vacancy(name) and not number:
            return builder.set_aside(printed, "an empty place")
        if team or names_substitutes(name) or name_key(name) == "bye":
            return self._start(
                as_titled(team, name, number, builder) if team else builder.team_named(name), style
            )
        complaint, is_title = f"say what {quoted(name)} is", usual == _TEAM
        if usual == _TEAM and builder.ranked and self._team and self._team.is_substitutes and not number:
            return builder.set_aside(printed, "a title among the substitutes")
        if usual == _TEAM and builder.ranked:
            usual, complaint = "", f"{quoted(name)} is not a team in the standings"
        elif usual == _TEAM and self._style and not style:
            usual = _BOWLER if self._style == "capitals" else ""
        line = builder.line(
            printed, {"team": name, "number": str(number or ""), "division": ""}, _TEAM_LABELS, name
        )
        name, is_plain = line.cells["team"], usual == _TEAM and (style or not self._team)
        if builder.is_left_out(line):
            kind = LEAVE_OUT
        elif faults := name_faults(name, line.cells["division"], is_team=True):
            kind = builder.stop(line, faults, {})
        else:
            kind = _TEAM if is_plain else builder.stop(line, [complaint], _KINDS, usual)
        if kind == _BOWLER:
            name, average = split_average(name)
            team = self._team_of({"team": "", "name": name}) or self._team
            add_checked(line._replace(key=f"{line.key}+"), team, {"name": name, "average": average}, builder)
        elif kind == LEAVE_OUT:
            self._is_left_out = is_title
        elif kind in (_TEAM, _SUBS) or (not kind and is_title):
            team = builder.team_named(
                SUBSTITUTES if kind == _SUBS else name, whole_number(line.cells["number"])
            )
            team.division = line.cells["division"]
            builder.team_lines.setdefault(id(team), line)
            self._start(team, style)
        return None

    def _start(self, team: SheetTeam, style: str) -> None:
        self._team, self._style, self._is_left_out = team, self._style or style, False

    def _team_of(self, cells: Mapping[str, str]) -> SheetTeam | None:
        name = cells["team"]
        if self._team and name == self._team.name:
            return self._team
        if not name:
            is_their_own = self._builder.singles and cells["name"] and not self._team
            return self._builder.team_named(cells["name"]) if is_their_own else None
        number = whole_number(cells.get("number", ""))
        return self._builder.team_named(SUBSTITUTES if name in ("-", "–", "—") else name, number)

    def _read_row(self, printed: Printed, cells: dict[str, str]) -> None:
        builder = self._builder
        is_labelled = is_totals(cells["name"] or printed.cells[0].text) and not is_named_total(
            cells, self._team
        )
        if is_labelled or (is_totals(cells.get("team", "")) and not cells["name"]):
            return builder.set_aside(printed, "a team’s totals")
        if named := cells.get("team") or cells.get("number"):
            self._team = self._team_of({**cells, "team": named})
        if not is_name(cells["name"]) and "ww" in printed.shape and has_record(printed):
            return self.leftovers.append(printed)
        if reason := why_no_bowler(cells, self._team) or is_listed_again(cells, self._team, builder.sheet):
            return builder.set_aside(printed, reason)
        team = self._team.name if self._team else ""
        line = builder.line(printed, {**cells, "team": team}, self._labels, team)
        if self._is_left_out and not builder.is_left_out(line):
            builder.sheet.left_out.append(line)
        elif not builder.is_left_out(line):
            add_checked(line, self._team_of({**line.cells, "number": ""}), line.cells, builder)
        return None


def _named(cells: dict[str, str]) -> dict[str, str]:
    """With the whole name in one cell."""
    parts = ("name",) if set(NAMES) <= cells.keys() else NAMES
    name = " ".join(cells[role] for role in parts if cells.get(role))
    return {role: cell for role, cell in cells.items() if role not in NAMES} | {"name": name}
