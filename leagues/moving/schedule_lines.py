"""The lines of a pasted schedule: which week or date each is for, and who meets where."""

import datetime
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise

from leagues.rules.names import fold, name_key, one_line
from leagues.tables.dates import split_at_date
from leagues.tables.figures import whole_number
from leagues.tables.rows import Row

BYE = 0
_TEAM, _EMPTY = "\0", "\1"  # They stand in a line for a team's name, and for an empty cell.
_PAGE = re.compile(r"\b(?:page \d+(?: of \d+)?|week \d+ of \d+)")
_WEEK = re.compile(r"\b(?<!next |last |this )(?:week|wk|w|woche|semana|semaine)[ .#]{0,3}(\d\d?)\b")
_ROUND = re.compile(r"(?<!position )\bround (\d\d?)\b(?![-–]\d)")
_WEEKS_AHEAD = {"last week": -1, "today": 0, "tonight": 0, "this week": 0, "next week": 1}
_FIRST_NUMBER = re.compile(r"\W*(\d\d?)\b(?! ?(?:[-–/&] ?\d|vs?\b))")
_NUMBER = re.compile(r"(?<!\d)\d{1,9}(?!\d|st|nd|rd|th)")
_VERSUS = re.compile(r"(\d{1,3}) ?vs?\.? ?(\d{1,3})\b")
_AFTER_LANES = re.compile(r"(\D*lanes? ?\d+\W+\d+\W+|\W*(?:\d+[-–/&])?\d+ (?=\d+ \d))(\d+)\W+(\d+)\W*")
_FIGURES = re.compile(rf"(?:{_EMPTY} +)*\d[\d\W]*")
_NIGHT_OFF = re.compile(r"no bowling|no league|holiday|(?<!-)(?<!roll )\boff\b")


@dataclass
class ScheduleLine:
    """`teams` has two numbers for each match, and `lanes` its first lane. An unused line may be faulty."""

    number: int = 0
    text: str = ""
    week: int | None = None
    date: str = ""
    teams: list[int] = field(default_factory=list)
    lanes: list[int] = field(default_factory=list)
    is_named: bool = False
    is_position_round: bool = False
    is_off: bool = False
    fault: str = ""

    @property
    def is_bowled(self) -> bool:
        return bool(self.teams) or self.is_position_round


class LineReader:
    def __init__(self, teams: Mapping[int, str], order: str, week: int, date: datetime.date) -> None:
        self._order, self._week, self._date, self._is_under_title = order, week, date, False
        self._numbers = {"bye": BYE} | {f"team {number}": number for number in teams}
        self._numbers |= {_plain(name): each for each, name in teams.items() if any(map(str.isalpha, name))}
        names = "|".join(map(re.escape, sorted(self._numbers, key=len, reverse=True)))
        self._names = re.compile(rf"(?<!\w)({names})(?!\w)")

    def nights(self, rows: list[Row]) -> list[ScheduleLine]:
        """Each line that gives a week or a date, with what the lines under it add."""
        lines = [line for line in map(self._read, rows) if line != ScheduleLine(line.number, line.text)]
        if any(line.week and not _ROUND.search(line.text) for line in lines):  # Then `Round 2` is a title.
            lines = [line for line in lines if line.is_bowled or line.date or not _ROUND.search(line.text)]
        nights, heading, free = [ScheduleLine()], list[int](), list[int]()
        for line, below in pairwise([*lines, ScheduleLine()]):
            if lanes := _lanes_headed(line, nights[-1], below, heading):
                heading, free = lanes, list(lanes)
                continue
            if not _continues(nights[-1], line):
                nights.append(
                    ScheduleLine(line.number, week=line.week, is_named=line.is_named, is_off=line.is_off)
                )
                free = list(heading)
            _add(nights[-1], line, free)
        is_numbered = any(night.week for night in nights if night.is_bowled)
        for night in (night for night in nights if not night.is_bowled):
            night.is_off = bool(_NIGHT_OFF.search(night.text)) or (is_numbered and not night.week)
        return [night for night in nights if night.is_bowled or night.week or night.date or night.fault]

    def _read(self, row: Row) -> ScheduleLine:
        line = ScheduleLine(row.number, _PAGE.sub("", " ".join(_plain(cell) or _EMPTY for cell in row.cells)))
        rest = self._take_week_and_date(line, self._take_names(line))
        _read_matches(line, rest)
        line.is_off = not line.is_bowled and bool(_NIGHT_OFF.search(rest))
        if line.week or line.date:
            self._is_under_title = not (line.is_bowled or line.is_off)
        return line

    def _take_names(self, line: ScheduleLine) -> str:
        parts = self._names.split(line.text)
        between, named = parts[::2], [self._numbers[name] for name in parts[1::2]]
        if not any(named):
            return f" {BYE} ".join(between)
        own = [re.search(rf"\b{team}\W*$", text) for team, text in zip(named, between, strict=False)]
        if len(named) == 1 and between[0].strip(" .-") == str(named[0]):
            return ""  # A list of the teams by number.
        if all(own):
            between[:-1] = [found.string[: found.start()] for found in own if found]
        line.teams, line.is_named = named, True
        return f" {_TEAM} ".join(between)

    def _take_week_and_date(self, line: ScheduleLine, text: str) -> str:
        week = _WEEK.search(text)
        before, line.date, after = split_at_date(_WEEK.sub("", text, 1), self._order, near=self._date)
        text = f"{before} {after}"
        figures = len(_numbers(_ROUND.sub("", text)))
        is_lane = (line.date or self._is_under_title) and (len(line.teams) or figures - 1) == 2
        if not week and (_numbers(before) or ((line.teams or figures % 2) and not is_lane)):
            text = text[week.end() :] if (week := _FIRST_NUMBER.match(text)) else text
        ahead = [self._week + weeks for words, weeks in _WEEKS_AHEAD.items() if line.text.startswith(words)]
        line.week = int(week[1]) if (week := week or _ROUND.search(text)) else max(ahead, default=None)
        return _ROUND.sub("", text)


def _read_matches(line: ScheduleLine, text: str) -> None:
    lanes = text if line.is_named else ""
    if re.search(r"\bpos(?:ition)?\b", text):
        line.is_position_round, line.teams, lanes = True, [], ""
    elif line.is_named:
        line.fault = "a team has no opponent. Check its spelling, or write Bye" * (len(line.teams) % 2)
    elif pairs := _VERSUS.findall(text):
        line.teams, lanes = [int(team) for pair in pairs for team in pair], _VERSUS.sub("", text)
    elif found := _AFTER_LANES.fullmatch(text):
        line.teams, lanes = [int(found[2]), int(found[3])], found[1]
    elif (run := _FIGURES.search(text)) and (len(_numbers(text)) > 1 or line.date or line.week):
        # An empty cell is a pair of lanes that nobody has. Words after the figures are a note.
        line.teams = _numbers(run[0].replace(_EMPTY, f"{BYE} {BYE}"))
        if len(line.teams) % 2 or len(_numbers(text[run.end() :])) > 1:
            line.fault = "its figures are not pairs of teams, such as 1-2 3-4"
    line.lanes = _numbers(lanes) if 2 * len(_numbers(lanes)) == len(line.teams) else _lanes_in(lanes)
    if not line.fault and _numbers(lanes) and 2 * len(line.lanes) != len(line.teams):
        line.fault = "its figures are not the lanes of its matches"


def _lanes_headed(
    line: ScheduleLine, above: ScheduleLine, below: ScheduleLine, heading: list[int]
) -> list[int]:
    """The lanes, if this line only heads the columns with them. A bare `1-2 3-4` may as well be matches."""
    lanes = [] if line.is_named or re.search(r"\d ?(?:v|:)", line.text) else _lanes_in(line.text)
    is_first = not (above.is_bowled or above.week) and (below.week or below.is_bowled or not above.date)
    is_over_weeks = (below.week or below.date) and (is_first or (lanes == heading and below.is_bowled))
    is_headed = "lane" in line.text or (is_over_weeks and len(lanes) > 1)
    return lanes if is_headed and lanes == sorted(set(lanes)) else []


def _continues(above: ScheduleLine, line: ScheduleLine) -> bool:
    """Whether a line says more about the night above it."""
    if line.week or (line.date and (above.date or above.teams)):
        return line.week in (None, above.week) and line.date in ("", above.date) and not above.is_off
    return bool(above.week or above.date or (above.is_named and line.is_named)) and not above.is_off


def _add(night: ScheduleLine, line: ScheduleLine, free: list[int]) -> None:
    """Add a line's matches to the night. `free` are the heading's lanes that the night has not used."""
    pairs = [line.teams[at : at + 2] for at in range(0, len(line.teams), 2)]
    for at, pair in enumerate([each for each in pairs if any(each) or line.lanes or len(pairs) <= len(free)]):
        following = night.lanes[-1] + 2 if night.lanes else 1
        night.lanes.append(line.lanes[at] if line.lanes[at:] else free.pop(0) if free else following)
        night.teams += pair
    if line.fault and not night.fault:
        night.number, night.fault = line.number, line.fault
    night.text, night.date = f"{night.text} {line.text}", night.date or line.date
    night.is_position_round |= line.is_position_round


def _lanes_in(text: str) -> list[int]:
    """The first lane of each pair, if the figures are all such as `7-8 9-10`."""
    numbers = _numbers(text)
    return numbers[::2] if [first + 1 for first in numbers[::2]] == numbers[1::2] else []


def _numbers(text: str) -> list[int]:
    return [int(each) for each in _NUMBER.findall(text)]


def _plain(text: str) -> str:
    words = one_line(re.sub(r'"|,(?!\d)', " ", fold(name_key(text)))).split()
    return " ".join(word if word.isdigit() else str(whole_number(word) or word) for word in words)
