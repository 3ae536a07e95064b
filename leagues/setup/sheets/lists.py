"""Teams and bowlers as people type them, with no headings: a list, or a team on each line."""

import csv
import re
from collections.abc import Iterator, Sequence

from leagues.rules.names import is_vacancy, name_key, one_line
from leagues.setup.sheets.builder import Builder, name_faults
from leagues.setup.sheets.names import is_name, names_substitutes
from leagues.setup.sheets.roster_kind import ROSTER, WEEK_GAMES
from leagues.setup.sheets.values import Aside, SheetTeam
from leagues.tables.faults import Place
from leagues.tables.figures import is_blank, is_figure
from scoring.errors import quoted
from scoring.text import from_cell

_BULLET = re.compile(r"\s*(?:[-*•]\s+|\d{1,2}[.)]\s+|\d{1,2}\t)")
# A short number after a mere space, as in "Bowler 12", is part of the name.
_AVERAGE_AT_END = re.compile(
    r"(?:[,;:|=(]|\s[-–—]\s)\s?((?:bk)?[-−]?\d[\w.,]*)\)?$|\s((?:bk)?[-−]?(?:[3-9]\d|\d\d\w)[\w.,]*)$"
)
_NUMBERED_TEAM = re.compile(r"team ?#?\d+ ?[-–:.] ?([^,;\d]+)", re.IGNORECASE)


def read_list(lines: Sequence[str], builder: Builder) -> None:
    for separator in "\t;|,":
        if any(separator in line for line in lines if one_line(line.strip(",;|"))):
            rows = [(number, _cells(line, separator)) for number, line in enumerate(lines, 1)]
            rows = [(number, cells) for number, cells in rows if "".join(cells).strip("-:")]
            if rows and _start_with_teams([cells for _, cells in rows], separator, singles=builder.singles):
                return _List(builder).read_rows(rows)
    return _List(builder).read_lines(lines)


def _start_with_teams(rows: Sequence[Sequence[str]], separator: str, *, singles: bool) -> bool:
    """In singles, "Lee, Ann" is just a name."""
    if separator != "\t" and (singles or any(":" in cells[0] for cells in rows)):
        return False
    return bool(rows[0][0]) and all(any(map(is_name, cells[1:])) for cells in rows)


class _List:
    def __init__(self, builder: Builder) -> None:
        self._builder, self._number = builder, 0
        self._team: SheetTeam | None = None
        self._seen: dict[tuple[str, str], int] = {}

    def read_rows(self, rows: Sequence[tuple[int, list[str]]]) -> None:
        """A row has a team, or a blank for the one above, then bowlers, each perhaps with an average.

        If only the second of two names repeats, that is the team.
        """
        numbered = all(cells[0].isdecimal() and sum(map(is_name, cells)) > 1 for _, cells in rows)
        firsts, seconds = ({cells[at] for _, cells in rows} for at in (0, 1))
        if len(seconds) < len(firsts) == len(rows) and all(
            len(list(filter(is_name, it))) == 2 for _, it in rows
        ):
            rows = [(number, [cells[1], cells[0], *cells[2:]]) for number, cells in rows]
        for self._number, cells in rows:
            team, *rest = cells[1:] if numbered else cells
            if self._number == rows[0][0] and self._is_heading(cells, rows):
                continue
            if team:
                self._start_team(team)
            self._add_bowlers(rest)

    def _is_heading(self, first: Sequence[str], rows: Sequence[tuple[int, list[str]]]) -> bool:
        """Words above words may be headings, if the teams below them are repeated and the first is not."""
        teams = [cells[0] for _, cells in rows[1:]]
        known = list(map(ROSTER.spellings.roles_of, first))
        if "team" in known[0] or sum(map(bool, known)) > max(len(first) / 2, 2):
            return True
        if first[0] in teams or len(set(teams)) == len(teams) or not all(map(is_name, first)):
            return False
        text = f"Is the first line, {quoted(' '.join(first))}, a row of headings?"
        return self._builder.questions.ask(f"headings:{first}", text, {"yes": "Yes", "no": "No"}) != "no"

    def read_lines(self, lines: Sequence[str]) -> None:
        """A team's name comes first, or after an empty line, or before a colon, or is not indented."""
        singles = self._builder.singles
        indented = [_is_indented(line) for line in lines if line.strip()][:2] == [False, True]
        for self._number, line in enumerate(lines, 1):
            bullet = _BULLET.match(line)
            cells = _cells(line[bullet.end() if bullet else 0 :], "\t")
            text = ", ".join(cell for cell in cells if not is_blank(cell)).strip(" ,;|")
            team, colon, rest = text.partition(":")
            roles = [
                next(iter(ROSTER.spellings.roles_of(word)), "") for word in text.replace(",", " ").split()
            ]
            if not text:
                self._team = self._team if indented else None
            elif not {"", "ignore", *WEEK_GAMES} & set(roles) and (roles == ["team"] or "name" in roles):
                self._read_heading(text, roles)
            elif not singles and (numbered := _NUMBERED_TEAM.fullmatch(text)):
                self._start_team(numbered[1])
            elif colon and (is_name(rest.strip()) or not rest):
                self._start_team(team.strip())
                self._add_bowlers(_cells(rest, ";" if ";" in rest else ","))
            elif names_substitutes(text):
                self._start_team(text)
            elif singles or (self._team and (_is_indented(line) or not indented)):
                name, average = split_average(text)
                if sum(map(is_figure, text.split())) > 2 or (average and split_average(name)[1]):
                    self._fault(
                        f"{quoted(text)} has several figures. Give only the average, or add a row of headings"
                    )
                self._add_bowler(name, average)
            elif re.search(r"[,;|] ?\d{2,3}$", text):
                self._fault(f"{quoted(text)} looks like a bowler. Put the team's name on the line above")
            else:
                self._start_team(text)

    def _read_heading(self, text: str, roles: Sequence[str]) -> None:
        if "team" in roles and "name" in roles:
            self._fault(f"{quoted(text)} looks like headings. Put a tab or a comma between the columns")
        else:
            self._set_aside(text, "a title or a note")

    def _start_team(self, name: str) -> None:
        self._fault(*name_faults(name, is_team=True))
        self._team = self._builder.team_named(name)

    def _add_bowlers(self, cells: Sequence[str]) -> None:
        for name, average in _pairs([cell for cell in cells if not is_blank(cell)]):
            self._add_bowler(name, average)

    def _add_bowler(self, name: str, average: str) -> None:
        if is_vacancy(name):
            return self._set_aside(name, "an empty place")
        team = self._team or (self._builder.team_named(name) if self._builder.singles else None)
        if not team:
            return self._fault(f"{quoted(name)} has no team. Name one, or write Substitutes")
        if line := self._seen.get((team.name, name_key(name))):
            self._fault(f"{quoted(name)} is also on line {line}. If they are two people, add an initial")
        self._seen[team.name, name_key(name)] = self._number
        return self._fault(*self._builder.add_bowler(team, name, {"average": average}))

    def _set_aside(self, text: str, reason: str) -> None:
        self._builder.sheet.asides.append(Aside(Place("", self._number), text, reason))

    def _fault(self, *messages: str) -> None:
        self._builder.sheet.faults += [f"Line {self._number}: {message}." for message in messages]


def _cells(line: str, separator: str) -> list[str]:
    row = next(csv.reader([line.replace("\0", " ")], delimiter=separator, skipinitialspace=True), [])
    return [one_line(from_cell(cell)) for cell in row]


def _is_indented(line: str) -> bool:
    return bool(line[:1].isspace() or _BULLET.match(line))


def split_average(text: str) -> tuple[str, str]:
    average = _AVERAGE_AT_END.search(text)
    if not average:
        return text, ""
    return text[: average.start()].strip(' ,;"'), average[1] or average[2]


def _pairs(cells: list[str]) -> Iterator[tuple[str, str]]:
    """Each name with its average, which is at the end of its cell or in the next."""
    cells.reverse()
    while cells:
        name = cells.pop()
        yield (name, cells.pop()) if cells and not is_name(cells[-1]) else split_average(name)
