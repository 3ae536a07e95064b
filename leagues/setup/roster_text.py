"""Teams and bowlers, as a secretary types them or pastes them from a spreadsheet."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from leagues.models.players import NAME_LENGTH
from leagues.models.seasons import DIVISION_LENGTH
from leagues.rules.names import name_key, one_line
from leagues.rules.settings import MAX_GAMES, MAX_SCORE, MAX_TEAMS, MAX_WEEKS
from scoring.errors import quoted
from scoring.text import from_cell

MAX_CHARACTERS = 100_000
MAX_PASTED = 900
MAX_CARRIED_GAMES = 10 * MAX_WEEKS * MAX_GAMES
SUBSTITUTES = "Substitutes"

_HEADINGS = {
    "team": ("team", "teams", "teamname"),
    "team number": ("teamno", "teamnumber", "team#", "teamid"),
    "name": ("bowler", "bowlers", "bowlername", "bowlersname", "name", "fullname", "player", "playername"),
    "first": ("first", "firstname", "forename", "givenname"),
    "last": ("last", "lastname", "surname", "familyname"),
    "entering": ("enteringaverage", "enteringavg", "entavg", "entering", "bookaverage", "bookavg", "book"),
    "average": ("average", "avg", "ave"),
    "division": ("division", "div"),
    "pins": ("pins", "totalpins", "carriedpins"),
    "games": ("games", "gms", "carriedgames"),
}
_COLUMNS = {spelling: column for column, spellings in _HEADINGS.items() for spelling in spellings}
_SUBSTITUTES = {"substitutes", "substitute", "subs", "sub"}
_TOTALS = {"total", "totals", "team total", "grand total"}
_BLANKS = {"", "-", "–", "—", "?", "new", "none", "n/a", "na"}
_NUMBER = re.compile(r"(\d{1,9})(?:[.,]\d*)?")
_GROUPED = re.compile(r"\d{1,3}(?:[,. ']\d{3})+")
_NUMBER_LIKE = re.compile(r"[-−+]?\d[\d.,]*\w?")
_BULLET = re.compile(r"\s*(?:[-*•]\s+|\d{1,2}[.)]\s+|\d{1,2}\t)")
# A short number after a mere space, as in "Bowler 12", is part of the name.
_AVERAGE_AT_END = re.compile(
    r"(?:[,;:|=(]|\s[-–—]\s)\s?([-−]?\d[\w.,]*)\)?$|\s([-−]?(?:[3-9]\d|\d\d\w)[\w.,]*)$"
)
_NUMBERED_TEAM = re.compile(r"team ?#?\d+ ?[-–:.] ?([^,;\d]+)", re.IGNORECASE)
# Invisible marks, and the fence that a chat program puts round a table.
_NOISE = re.compile(r"[\ufeff\u200b]|```\w*")
_LONGEST_LINE = 2000


class PastedBowler(NamedTuple):
    line: int
    name: str
    entering_average: int | None = None
    division: str = ""
    carried_pins: int = 0
    carried_games: int = 0


@dataclass
class PastedTeam:
    name: str
    bowlers: list[PastedBowler] = field(default_factory=list)

    @property
    def is_substitutes(self) -> bool:
        return self.name == SUBSTITUTES


class InvalidRoster(ValueError):
    def __init__(self, faults: Sequence[str]) -> None:
        super().__init__(" ".join(faults))
        self.faults = faults


def read_rosters(text: str, *, singles: bool = False) -> list[PastedTeam]:
    """Read pasted rosters.

    In a singles league, a bowler with no team is their own. Raises InvalidRoster with every fault.
    """
    if len(text) > MAX_CHARACTERS:
        raise InvalidRoster([f"This is over {MAX_CHARACTERS:,} characters. Paste it in parts."])
    reader = _Reader(singles)
    reader.read(re.split(r"\r\n|[\r\n\u2028]", _NOISE.sub("", text)))
    teams = list(reader.teams.values())
    if sum(not team.is_substitutes for team in teams) > MAX_TEAMS:
        reader.faults.append(f"A season can have at most {MAX_TEAMS} teams.")
    if sum(len(team.bowlers) for team in teams) > MAX_PASTED:
        reader.faults.append(f"Paste at most {MAX_PASTED} bowlers at a time.")
    if reader.faults or not teams:
        raise InvalidRoster(reader.faults or ["There are no teams or bowlers in this text."])
    return teams


def _cells(line: str, delimiter: str) -> list[str]:
    row = next(csv.reader([line.replace("\0", " ")], delimiter=delimiter, skipinitialspace=True), [])
    return [one_line(from_cell(cell)) for cell in row]


def _is_indented(line: str) -> bool:
    return bool(line[:1].isspace() or _BULLET.match(line))


def _is_name(cell: str) -> bool:
    return cell.casefold() not in _BLANKS and not _NUMBER_LIKE.fullmatch(cell)


def _columns(cells: Sequence[str]) -> dict[str, int]:
    """Where each known column is, if this row is a header."""
    found = [(_COLUMNS.get(re.sub(r"[^a-z#]", "", cell.lower())), at) for at, cell in enumerate(cells)]
    columns = {column: at for column, at in reversed(found) if column}
    return columns if len(columns) > 1 and columns.keys() & {"name", "first", "last"} else {}


class _Reader:
    def __init__(self, singles: bool) -> None:
        self.singles = singles
        self.teams: dict[str, PastedTeam] = {}
        self.faults: list[str] = []
        self.team: PastedTeam | None = None
        self.line = 0
        self.seen: dict[tuple[str, str], int] = {}

    def read(self, lines: Sequence[str]) -> None:
        for self.line, text in enumerate(lines, 1):
            if len(text) > _LONGEST_LINE:
                return self.fault("this line is too long. Put each bowler on a line of their own")
        filled = [line for line in lines if one_line(line.strip(",;|"))]
        for delimiter in "\t;|,":
            if any(delimiter in line for line in filled):
                rows = [(number, _cells(line, delimiter)) for number, line in enumerate(lines, 1)]
                rows = [(number, cells) for number, cells in rows if "".join(cells).strip("-:")]
                for at, (_, cells) in enumerate(rows[:10]):
                    if columns := _columns(cells):
                        return self.read_table(rows[at + 1 :], columns)
                if rows and self.is_bare_table([cells for _, cells in rows], delimiter):
                    return self.read_bare_table(rows)
        return self.read_list(lines)

    def is_bare_table(self, rows: Sequence[Sequence[str]], delimiter: str) -> bool:
        """Whether rows start with their team. In singles, "Lee, Ann" is just a name."""
        if delimiter != "\t" and (self.singles or any(":" in cells[0] for cells in rows)):
            return False
        return bool(rows[0][0]) and all(any(map(_is_name, cells[1:])) for cells in rows)

    def read_table(self, rows: Sequence[tuple[int, list[str]]], columns: dict[str, int]) -> None:
        for self.line, cells in rows:
            if _columns(cells) or next(filter(None, cells)).casefold().strip(":") in _TOTALS:
                continue
            row = dict.fromkeys(_HEADINGS, "") | {
                c: cells[at] for c, at in columns.items() if at < len(cells)
            }
            if team := row["team"] or row["team number"]:
                self.start_team(team)
            average = row["entering"] if "entering" in columns else row["average"]
            if name := row["name"] or f"{row['first']} {row['last']}".strip():
                self.add_bowler(name, average, row["division"], row["pins"], row["games"])
            elif average and not team:
                self.fault("there is an average but no bowler")

    def read_bare_table(self, rows: Sequence[tuple[int, list[str]]]) -> None:
        """Read a table with no header.

        A row has a team, or a blank for the one above, then bowlers, each perhaps with an average.
        """
        numbered = all(cells[0].isdecimal() and sum(map(_is_name, cells)) > 1 for _, cells in rows)
        for self.line, cells in rows:
            team, *rest = cells[1:] if numbered else cells
            if team:
                self.start_team(team)
            self.add_bowlers(rest)

    def read_list(self, lines: Sequence[str]) -> None:
        """Read a list of names.

        A team's name comes first, or after an empty line, or before a colon, or is not indented.
        """
        indented = [_is_indented(line) for line in lines if line.strip()][:2] == [False, True]
        for self.line, line in enumerate(lines, 1):
            bullet = _BULLET.match(line)
            cells = _cells(line[bullet.end() if bullet else 0 :], "\t")
            text = ", ".join(cell for cell in cells if cell.casefold() not in _BLANKS).strip(" ,;|")
            team, colon, rest = text.partition(":")
            if not text:
                self.team = self.team if indented else None
            elif not self.singles and (numbered := _NUMBERED_TEAM.fullmatch(text)):
                self.start_team(numbered[1])
            elif colon and (_is_name(rest.strip()) or not rest):
                self.start_team(team.strip())
                self.add_bowlers(_cells(rest, ";" if ";" in rest else ","))
            elif name_key(text) in _SUBSTITUTES:
                self.start_team(text)
            elif self.singles or (self.team and (_is_indented(line) or not indented)):
                self.add_bowler(*_split_average(text))
            elif re.search(r"[,;|] ?\d{2,3}$", text):
                self.fault(f"{quoted(text)} looks like a bowler. Put the team's name on the line above")
            else:
                self.start_team(text)

    def start_team(self, name: str) -> None:
        if name.isdecimal() and len(name) < 3:
            name = f"Team {int(name)}"
        elif name_key(name) in _SUBSTITUTES:
            name = SUBSTITUTES
        self.check_name(name)
        self.team = self.teams.setdefault(name_key(name), PastedTeam(name))

    def add_bowlers(self, cells: Sequence[str]) -> None:
        for name, average in _pairs([cell for cell in cells if cell.casefold() not in _BLANKS]):
            self.add_bowler(name, average)

    def add_bowler(
        self, name: str, average: str, division: str = "", pins: str = "", games: str = ""
    ) -> None:
        if not _is_name(name):
            return self.fault(f"{quoted(name)} is not a bowler's name")
        self.check_name(name)
        if len(division) > DIVISION_LENGTH:
            self.fault(f"a division's name can have at most {DIVISION_LENGTH} characters")
        team = self.team
        if not team and self.singles:
            team = self.teams.setdefault(name_key(name), PastedTeam(name))
        if not team:
            return self.fault(f"{quoted(name)} has no team. Name one, or write Substitutes")
        if key := self.seen.get((team.name, name_key(name))):
            self.fault(f"{quoted(name)} is also on line {key}. If they are two people, add an initial")
        self.seen[team.name, name_key(name)] = self.line
        carried_games = self.number(games, "a number of games", MAX_CARRIED_GAMES)
        carried_pins = self.number(
            re.sub(r"\D", "", pins) if _GROUPED.fullmatch(pins) else pins,
            f"the pins of {carried_games} games",
            carried_games * MAX_SCORE,
        )
        if carried_games and not pins:
            self.fault("games carried in need their pins, in a column headed Pins")
        # Spreadsheets show a missing average as 0.
        entering = self.number(average, "an average", MAX_SCORE) or None
        return team.bowlers.append(
            PastedBowler(self.line, name, entering, division, carried_pins, carried_games)
        )

    def number(self, cell: str, what: str, most: int) -> int:
        number = _NUMBER.fullmatch(cell)
        if number and int(number[1]) <= most:
            return int(number[1])
        if cell.casefold() not in _BLANKS:
            self.fault(f"{quoted(cell)} is not {what}, from 0 to {most:,}")
        return 0

    def check_name(self, name: str) -> None:
        if not 0 < len(name) <= NAME_LENGTH:
            self.fault(f"a name has 1 to {NAME_LENGTH} characters")

    def fault(self, message: str) -> None:
        self.faults.append(f"Line {self.line}: {message}.")


def _split_average(text: str) -> tuple[str, str]:
    average = _AVERAGE_AT_END.search(text)
    if not average:
        return text, ""
    return text[: average.start()].strip(' ,;"'), average[1] or average[2]


def _pairs(cells: list[str]) -> Iterator[tuple[str, str]]:
    """Each name with its average, which is at the end of its cell or in the next."""
    cells.reverse()
    while cells:
        name = cells.pop()
        yield (name, cells.pop()) if cells and not _is_name(cells[-1]) else _split_average(name)
