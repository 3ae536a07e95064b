"""Read a roster's rows, and tell a team's name among them from a bowler's."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby, takewhile

from leagues.rules.names import is_vacancy, name_key
from leagues.setup.sheets.builder import AS_PRINTED, Builder, figures_of, name_faults
from leagues.setup.sheets.lists import split_average
from leagues.setup.sheets.names import is_name, is_totals, letters_of, names_substitutes, team_in
from leagues.setup.sheets.roster_kind import AVERAGE_DIFFERS, BOWLER_ROLES, NAMES, ROSTER
from leagues.setup.sheets.standings_kind import POINT_ROLES
from leagues.setup.sheets.values import LEAVE_OUT, SUBSTITUTES, SheetBowler, SheetLine, SheetTeam
from leagues.tables.blocks import Block
from leagues.tables.figures import number_in, whole_number
from leagues.tables.printed import Printed
from leagues.tables.reading import Reading
from scoring.errors import quoted

_TEAM, _SUBS, _BOWLER, _NOTE, _ADD = "team", "substitutes", "bowler", "note", "add"
_KINDS = {
    _TEAM: "A team",
    _SUBS: "The substitutes’ title",
    _BOWLER: "A bowler with no figures",
    _NOTE: "A note",
}
_TEAM_LABELS = {"team": "Team", "number": "Team number", "division": "Division"}
_TITLE = re.compile(r"(?i)\b(?:rosters?|standings|(?<!of )averages|scores|leaders|week \d+|page \d+)\b")
_ALWAYS_OPEN = ("name", "team", "average", "pins", "games", "division")
_LONGEST_NAME = 5
_MOST_HELD_UP = 15
_DROP_LIMIT = (
    "Some averages are a little above their pins and games, as a limit on how far they can drop gives."
)


class RosterRows:
    """`leftovers` are the lines that gave no team or bowler. `people` is shared by a sheet's rosters."""

    def __init__(self, block: Block, reading: Reading, builder: Builder, repeated: Counter[str]) -> None:
        self._block, self._builder, self._repeated = block, builder, repeated
        self._has_team_column = bool({"team", "number"} & reading.at.keys())
        self._has_figures = any(
            ROSTER.by_role[role].most and any(reading.grid.column(at)) for role, at in reading.at.items()
        )
        self._roles = [role for role in BOWLER_ROLES if role in reading.at or role in _ALWAYS_OPEN]
        self._rows = {line: _named(reading.cells(line)) for line in block.lines if line in reading.grid.rows}
        self._team: SheetTeam | None = None
        self._is_left_out = False
        self.leftovers: list[Printed] = []
        names = [cells["name"] for line, cells in self._rows.items() if line.has_figures]
        self._has_small_letters = not all(name.isupper() for name in names if name)
        self._has_marked_titles = False

    def read(self) -> None:
        groups = [(is_row, list(lines)) for is_row, lines in groupby(self._block.lines, key=self._is_row)]
        for at, (is_row, lines) in enumerate(groups):
            if is_row:
                for line in lines:
                    self._read_row(line, self._rows[line])
            else:
                self._read_titles(lines, leads=at + 1 < len(groups))

    def _is_row(self, line: Printed) -> bool:
        cells = self._rows.get(line)
        if cells is None or (
            not self._builder.singles
            and not line.has_figures
            and self._is_marked(line)
            and not self._has_team_column
        ):
            return False
        if line.has_figures or self._has_team_column or not self._has_figures:
            return not names_substitutes(cells["name"])
        is_title = cells["name"].isupper() and self._has_small_letters
        return bool(cells["name"]) and not is_title

    def _is_marked(self, line: Printed) -> bool:
        """Whether a line says by itself that it is a team's name."""
        name, number = team_in(line.text)
        return bool(
            number
            or names_substitutes(name)
            or (name and name != line.text and line.text[-1] != ":")
            or self._title(line)[2]
        )

    def _title(self, line: Printed) -> tuple[str, int | None, SheetTeam | None]:
        text = (
            self._rows[line]["name"] or line.text
            if line in self._rows and not line.is_numbered
            else line.text
        )
        name, number = team_in(text)
        team = self._builder.known_team(name, number) if name else None
        first, _, rest = name.partition(" ")
        if not team and not number and whole_number(first) and (team := self._builder.known_team(rest)):
            name, number = rest, whole_number(first)
        return name, number, team

    def _read_titles(self, lines: Sequence[Printed], *, leads: bool) -> None:
        """The lines between two rows. If they `lead` to more bowlers, the last name among them is their team's."""
        self.leftovers += [line for line in lines if line.has_figures]
        lines = [line for line in lines if not line.has_figures]
        marked = [
            line
            for line in lines
            if self._is_marked(line) and (not self._builder.singles or names_substitutes(line.text))
        ]
        names = [line for line in lines if line not in marked and self._could_be_name(line)]
        # Names that prose follows are its titles.
        above_title = takewhile(lambda line: line not in marked, lines)
        follows_bowlers = bool(self._team and self._team.bowlers) and all(
            line in names for line in above_title
        )
        for line in lines:
            if line in marked and (leads or self._title(line)[1]):
                self._start_team(line, is_marked=True)
                follows_bowlers = False
            elif line not in names:
                self.leftovers.append(line)
            elif self._builder.singles or (self._has_team_column and line.is_grid):
                self._read_lone(
                    line, _BOWLER if self._builder.singles else _NOTE
                ) if line.is_grid else self.leftovers.append(line)
            elif leads and not marked and line is names[-1]:
                self._start_team(line, is_marked=False)
            elif follows_bowlers:
                self._read_lone(line, _BOWLER if line.is_grid and leads else "")
            else:
                self.leftovers.append(line)

    def _could_be_name(self, line: Printed) -> bool:
        """A page's head comes back on each page, and prose is long."""
        text = self._title(line)[0]
        is_prose = len(text.split()) > _LONGEST_NAME and not line.is_caption
        return is_name(text) and not (
            is_prose or _TITLE.search(text) or self._repeated[line.text] > 1 or is_totals(text)
        )

    def _start_team(self, printed: Printed, *, is_marked: bool) -> None:
        builder = self._builder
        name, number, team = self._title(printed)
        self._is_left_out = False
        if team or names_substitutes(name) or name_key(name) == "bye":
            self._team = team or builder.team_named(name, number)
            self._has_marked_titles = self._has_marked_titles or is_marked
            if team and not team.is_substitutes:
                team.number = number or team.number
                was_cut = letters_of(name).startswith(letters_of(team.name)) and len(name) > len(team.name)
                line = builder.team_lines.get(id(team))
                team.name = (
                    name if was_cut and not (line and line.cell_key("team") in builder.answers) else team.name
                )
            return
        line = builder.line(
            printed, {"team": name, "number": str(number or ""), "division": ""}, _TEAM_LABELS, name
        )
        name, division = line.cells["team"], line.cells["division"]
        is_styled = name.isupper() and self._has_small_letters
        # Unlike the other teams' names, it could still be one, and would take the bowlers below it.
        is_odd = (
            self._team
            and not is_marked
            and not is_styled
            and (self._has_marked_titles or (printed.is_grid and self._team.name.isupper() != name.isupper()))
        )
        doubts = (
            [f"{quoted(name)} is no team of the standings"]
            if builder.ranked
            else [f"say what {quoted(name)} is"] * bool(is_odd)
        )
        faults = name_faults(name, division, is_team=True)
        kind = (
            LEAVE_OUT
            if builder.is_left_out(line)
            else builder.stop(line, faults or doubts, {} if faults else _KINDS)
        )
        self._has_marked_titles = self._has_marked_titles or is_marked
        if kind == _BOWLER or (
            kind != LEAVE_OUT
            and self._team
            and not is_marked
            and not is_styled
            and not doubts
            and self._team.name.isupper()
            and self._has_small_letters
        ):
            self._add(line, self._team, {"name": name})
        elif kind == LEAVE_OUT:
            self._is_left_out = True
        elif kind != _NOTE:
            self._team = builder.team_named(
                SUBSTITUTES if kind == _SUBS else name, whole_number(line.cells["number"])
            )
            self._team.division = division
            builder.team_lines.setdefault(id(self._team), line)

    def _read_lone(self, printed: Printed, usual: str) -> None:
        """A name with no figures, and no bowlers below it."""
        builder = self._builder
        name, average = split_average(self._title(printed)[0])
        if is_vacancy(name):
            return builder.set_aside(printed, "an empty place")
        line = self._line(printed, {"name": name, "average": average})
        if builder.is_left_out(line):
            return None
        kinds = {kind: label for kind, label in _KINDS.items() if kind != _SUBS}
        kind = builder.questions.ask(
            line.question_key, f"{line.place}: say what {quoted(name)} is.", kinds, usual, line.text
        )
        if kind == _BOWLER:
            self._add(line, self._team_of(line.cells), line.cells)
        elif kind == _TEAM:
            builder.team_named(line.cells["name"])
        return None

    def _line(self, printed: Printed, cells: Mapping[str, str]) -> SheetLine:
        team = cells.get("team") or cells.get("number") or (self._team.name if self._team else "")
        labels = {role: BOWLER_ROLES[role] for role in self._roles if role not in ("first", "last", "number")}
        return self._builder.line(printed, {**cells, "team": team}, labels, team)

    def _team_of(self, cells: Mapping[str, str]) -> SheetTeam | None:
        name = cells["team"]
        if self._team and name == self._team.name:
            return self._team
        if not name:
            return (
                self._builder.team_named(cells["name"]) if self._builder.singles and cells["name"] else None
            )
        return self._builder.team_named(
            SUBSTITUTES if name in ("-", "–", "—") else name, whole_number(cells.get("number", ""))
        )

    def _read_row(self, printed: Printed, cells: dict[str, str]) -> None:
        builder, name = self._builder, cells["name"]
        if is_totals(name or printed.cells[0].text) or (not name and is_totals(cells.get("team", ""))):
            return builder.set_aside(printed, "a team’s totals")
        if cells.get("team") or cells.get("number"):
            self._team = self._team_of({**cells, "team": cells.get("team") or cells["number"]})
        figures = [number for cell in printed.cells if (number := number_in(cell.text, may_be_grouped=True))]
        if is_vacancy(name) or (
            not is_name(name) and len(figures) < 2 and not number_in(cells.get("average", ""))
        ):
            return builder.set_aside(printed, "an empty place")
        if (
            not name
            and len(figures) > 1
            and not any(holds for each, holds in ROSTER.checks(cells) if each.complaint == AVERAGE_DIFFERS)
        ):
            return builder.set_aside(printed, "a team’s totals")
        if self._is_listed_again(cells):
            return builder.set_aside(printed, "a bowler who is listed again")
        line = self._line(printed, cells)
        if self._is_left_out and not builder.is_left_out(line):
            builder.sheet.left_out.append(line)
        elif not builder.is_left_out(line):
            self._add(line, self._team_of(line.cells), line.cells)
        return None

    def _is_listed_again(self, cells: Mapping[str, str]) -> bool:
        """A list of averages repeats the rosters, and the substitutes can repeat a bowler with no games."""
        figures = figures_of(ROSTER, cells)[0]
        is_on_a_team = self._team and not self._team.is_substitutes
        return any(
            (figures.get("pins"), figures.get("games"))
            == (bowler.carried_pins, bowler.carried_games)
            != (0, 0)
            or (not is_on_a_team and not figures.get("games"))
            for bowler in self._builder.sheet.bowlers
            if name_key(bowler.name) == name_key(cells["name"])
        )

    def _add(self, line: SheetLine, team: SheetTeam | None, cells: Mapping[str, str]) -> None:
        builder, name = self._builder, cells["name"]
        if not team:
            builder.stop(line, [f"{quoted(name)} has no team. Name one, or write Substitutes"], {})
            return
        namesakes = [
            (each, bowler)
            for each in (builder.sheet.teams if team.is_substitutes else [team])
            for bowler in each.bowlers
            if name_key(bowler.name) == name_key(name)
        ]
        # A substitute's empty record gives way to the one with their games.
        for each, bowler in namesakes[:]:
            if each.is_substitutes and not bowler.carried_games:
                each.bowlers.remove(bowler)
                namesakes.remove((each, bowler))
        faults = builder.add_bowler(team, name, cells) + name_faults(team.name, is_team=True)
        doubts = [each.complaint for each, holds in ROSTER.checks(cells) if each.complaint and not holds]
        if doubts == [AVERAGE_DIFFERS] and not faults and _may_be_held_up(cells):
            builder.questions.ask(
                "drop-limit", _DROP_LIMIT, {"keep": "They are right as printed"}, hint=line.text
            )
            doubts = []
        if builder.singles and "won" in cells and not team.is_substitutes and not team.standing:
            figures = figures_of(ROSTER, cells)[0]
            team.standing = {role: figures[role] for role in POINT_ROLES if role in figures}
            team.standing |= {"scratch_pins": figures["pins"]} if "pins" in figures else {}
        if namesakes and not faults:
            twice = f"{quoted(name)} is also under {namesakes[0][0].name}. If they are two people, correct one name"
            if builder.stop(line, [twice, *doubts], {_ADD: "One bowler: add these games to theirs"}) == _ADD:
                _add_together(*namesakes[0], team, builder)
        else:
            is_storable = not faults and all(
                holds for each, holds in ROSTER.checks(cells) if each.roles == ("pins", "games")
            )
            builder.stop(line, faults or doubts, AS_PRINTED if is_storable else {})


def _may_be_held_up(cells: Mapping[str, str]) -> bool:
    figures = figures_of(ROSTER, cells)[0]
    return 0 < figures["average"] - figures.get("pins", 0) / figures["games"] <= _MOST_HELD_UP


def _add_together(home: SheetTeam, kept: SheetBowler, team: SheetTeam, builder: Builder) -> None:
    other = team.bowlers.pop()
    sums = {
        name: getattr(kept, name) + getattr(other, name)
        for name in ("carried_pins", "carried_games", "carried_points")
    }
    highs = {name: max(getattr(kept, name), getattr(other, name)) for name in kept._fields if "high" in name}
    home.bowlers[home.bowlers.index(kept)] = both = kept._replace(**sums, **highs)
    shown = builder.sheet.shown[kept.entry]
    figures = {**shown.figures, "pins": both.carried_pins, "games": both.carried_games}
    builder.sheet.shown[kept.entry] = shown._replace(
        figures={role: it for role, it in figures.items() if role in ("pins", "games", "entering")}
    )
    if not shown.is_book_average and "entering" not in shown.figures:
        home.bowlers[home.bowlers.index(both)] = both._replace(entering_average=None)


def _named(cells: dict[str, str]) -> dict[str, str]:
    """With the whole name in one cell."""
    parts = NAMES if not ("first" in cells and "last" in cells and "name" in cells) else ("name",)
    name = " ".join(cells[role] for role in parts if cells.get(role))
    return {role: cell for role, cell in cells.items() if role not in NAMES} | {"name": name}
