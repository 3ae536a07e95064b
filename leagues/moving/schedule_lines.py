"""The lines of a pasted schedule: which week or date each is for, and who meets where."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from leagues.rules.names import name_key, one_line
from leagues.setup.sheets.cells import plain_numbers
from scoring.readers.cells import whole_numbers

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_DATE = re.compile(
    rf"\b(?:[45]\d{{4}}"  # A spreadsheet's count of days.
    rf"|\d{{4}}-\d\d?-\d\d?|\d\d?-\d\d?-\d{{4}}|\d\d?[/.]\d\d?(?:[/.](?:\d{{4}}|\d\d))?"
    rf"|{_MONTH} {_DAY}(?:,? \d{{4}})?"
    # In `13 Dec 1`, 13 is the week. In `13 Dec 1-2`, it is the day.
    rf"|{_DAY}[ -]{_MONTH}(?![a-z.])(?! \d\d?\b(?! ?(?:[-–]|v)))(?:,?[ -]\d{{4}})?)(?!\d)"
)
_WEEK = re.compile(r"\b(?:week|wk|w) ?#?(\d\d?)\b(?! of \d)|^(\d\d?)\b(?! ?(?:[-–/&]|vs?\b|\.\d))")
_PAIR = re.compile(r"\b(\d{1,3}|bye) ?(?:[-–&]|vs?\.?) ?(\d{1,3}|bye)\b")
_VERSUS = re.compile(r"\b(\d{1,3}|bye) ?vs?\.? ?(\d{1,3}|bye)\b")
_LANES = re.compile(r"\b(\d{1,3})(?: ?[-–&/] ?(\d{1,3}))?\b")
_NIGHT_OFF = re.compile(r"no bowling|no league|holiday|(?<!-)(?<!roll )\boff\b")
_POSITION_ROUND = re.compile(r"\bpos(?:ition)?\b")
_MOST_LINES = 3000


class Meeting(NamedTuple):
    """Its first lane if that is given, and its teams' numbers."""

    lane: int | None
    teams: tuple[int, ...]


@dataclass
class Entry:
    """A line that gives a week or a date, with any that follow it. Its `fault` matters only if it is used."""

    line: int
    week: int | None = None
    date: str = ""
    meetings: list[Meeting] = field(default_factory=list)
    is_position_round: bool = False
    is_off: bool = False
    is_noted_off: bool = False
    """A line below says so, which counts only if no matches follow."""
    fault: str = ""

    @property
    def is_bowled(self) -> bool:
        return bool(self.meetings) or self.is_position_round


class LineReader:
    def __init__(self, teams: Mapping[int, str]) -> None:
        self._teams = teams
        self._numbers = {_plain(name): number for number, name in teams.items()}
        names = "|".join(map(re.escape, sorted(self._numbers, key=len, reverse=True)))
        self._names = re.compile(rf"(?<!\w)({names}|bye)(?!\w)")
        # With an odd number of teams, the one number that is not in use is the bye.
        self._bye = min(set(range(1, len(teams) + 2)) - set(teams)) if len(teams) % 2 else 0
        self._lanes: list[int] = []
        self._entries: list[Entry] = []

    def read(self, text: str) -> list[Entry]:
        lines = [_plain(line) for line in text.splitlines()[:_MOST_LINES]]
        has_weeks = any(_WEEK.search(line) or _DATE.search(line) for line in lines)
        for at, line in enumerate(lines, 1):
            if not self._read_lanes(line, may_be_bare=has_weeks and not self._entries):
                self._read_line(at, line)
        for entry in self._entries:
            entry.is_off |= entry.is_noted_off and not entry.is_bowled
        return self._entries

    def _read_lanes(self, line: str, *, may_be_bare: bool) -> bool:
        """Whether this line only heads the columns with their lanes, such as `Lanes 9-10 11-12`."""
        pairs = _LANES.findall(line)
        is_lanes = all(second and int(second) == int(first) + 1 for first, second in pairs)
        is_headed = re.search(r"\blanes?\b", line) or (may_be_bare and len(pairs) > 1)
        if not (pairs and is_lanes and is_headed) or any(map(self._numbers.get, self._names.findall(line))):
            return False
        self._lanes = [int(first) for first, _ in pairs]
        return True

    def _read_line(self, at: int, line: str) -> None:
        named = [self._numbers.get(name) for name in self._names.findall(line)]
        line = self._names.sub(" ; ", line) if any(named) else re.sub(r"\bteam (?=\d)", "", line)
        date = _DATE.search(line)
        line = _DATE.sub(" ; ", line, count=1)
        week = _WEEK.search(line)
        line = _WEEK.sub(" ; ", line, count=1)
        entry = Entry(at, int(week[1] or week[2]) if week else None, date[0] if date else "")
        entry.is_position_round = bool(_POSITION_ROUND.search(line))
        if any(named) and not entry.is_position_round:
            self._by_name(entry, named, line)
        elif not entry.is_position_round:
            self._by_number(entry, line)
        entry.is_off = bool(_NIGHT_OFF.search(line)) and not entry.meetings
        above = self._entries[-1] if self._entries else None
        if above and _continues(above, entry, has_names=any(named)):
            above.date, above.fault = above.date or entry.date, above.fault or entry.fault
            above.meetings += entry.meetings
            above.is_position_round |= entry.is_position_round
            above.is_noted_off |= entry.is_off
        elif entry.meetings or entry.fault or entry.is_position_round or (week and (date or week[1])) or date:
            self._entries.append(entry)

    def _by_name(self, entry: Entry, named: Sequence[int | None], line: str) -> None:
        if len(named) % 2:
            entry.fault = (
                f"Line {entry.line}: a team has no opponent. Check how each name is spelt, or write Bye."
            )
        lanes = [int(first) for first, _ in _LANES.findall(line)] or (self._lanes if len(named) > 2 else [])
        self._add(entry, [named[start : start + 2] for start in range(0, len(named), 2)], lanes)

    def _by_number(self, entry: Entry, line: str) -> None:
        pairs, lanes = _PAIR.findall(line), self._lanes
        own = _LANES.findall(_VERSUS.sub("", line))
        if (versus := _VERSUS.findall(line)) and len(own) == len(versus):  # `Lanes 9-10: 1 vs 2`
            pairs, lanes = versus, [int(first) for first, _ in own]
        elif len(own) == 3 and not (versus or own[1][1] or own[2][1]):  # `9-10, 1, 2`
            pairs, lanes = [(own[1][0], own[2][0])], [int(own[0][0])]
        numbers = [
            [int(each) if each.isdigit() and int(each) != self._bye else None for each in pair]
            for pair in pairs
        ]
        if unknown := [each for pair in numbers for each in pair if each and each not in self._teams]:
            entry.fault = f"Line {entry.line}: there is no team {unknown[0]}."
        self._add(entry, numbers, lanes)

    def _add(self, entry: Entry, pairs: Sequence[Sequence[int | None]], lanes: Sequence[int]) -> None:
        for index, pair in enumerate(pairs):
            if teams := tuple(filter(None, pair)):
                entry.meetings.append(Meeting(lanes[index] if index < len(lanes) else None, teams))


def _plain(text: str) -> str:
    """A line or a name, without what a spreadsheet adds to its cells."""
    return name_key(whole_numbers(plain_numbers(one_line(text.replace('"', "")))))


def _continues(above: Entry, entry: Entry, *, has_names: bool) -> bool:
    """Whether a line says more about the night of the line above it."""
    if entry.week or (entry.date and (above.date or above.meetings)):
        return False
    if (above.is_off and entry.is_bowled) or (entry.is_off and above.is_bowled):
        return False
    return bool(above.week or above.date or has_names)
