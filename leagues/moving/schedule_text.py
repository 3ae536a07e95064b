"""A schedule as another program prints it: a line for each week, or for each match."""

import datetime
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from leagues.exchange.spreadsheets.dates import readings
from leagues.rules.dates import format_date
from leagues.rules.names import name_key, one_line
from leagues.rules.schedule import Fixture
from leagues.rules.settings import MAX_WEEKS
from leagues.rules.words import listed
from scoring.errors import quoted

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    rf"\b(?:\d{{4}}-\d\d?-\d\d?|\d\d?-\d\d?-\d{{4}}|\d\d?[/.]\d\d?(?:[/.](?:\d{{4}}|\d\d))?"
    rf"|{_MONTH} \d\d?(?:st|nd|rd|th)?(?:,? \d{{4}})?"
    rf"|\d\d?(?:st|nd|rd|th)?[ -]{_MONTH}(?:,?[ -]\d{{4}})?)(?!\d)"
)
_WEEK = re.compile(r"\b(?:week|wk|w) ?#?(\d\d?)\b|^(\d\d?)\b(?! ?(?:[-–/]|vs?\b|\.\d))")
_PAIR = re.compile(r"\b(\d{1,3}|bye) ?(?:[-–&]|vs?\.?) ?(\d{1,3}|bye)\b")
_LANE = re.compile(r"\blanes? (\d{1,3})|\b(\d{1,3}) ?[-–&] ?\d{1,3}\b")
_NIGHT_OFF = re.compile(r"no bowling|no league|holiday|\boff\b")
_MOST_LINES = 3000
_WEEKLY = datetime.timedelta(weeks=1)


@dataclass
class PastedWeek:
    """Its fixtures name teams by number. A position round has none yet."""

    number: int
    date: datetime.date
    fixtures: list[Fixture] = field(default_factory=list)
    is_position_round: bool = False


class InvalidSchedule(ValueError):
    pass


class _Entry(NamedTuple):
    line: int
    week: int | None
    date: str
    meetings: list[tuple[int | None, tuple[int, ...]]]
    """Each with its first lane, if that is given."""
    is_position_round: bool


def read_schedule(
    text: str, teams: Mapping[int, str], *, first_week: int, first_date: datetime.date
) -> list[PastedWeek]:
    """The weeks from `first_week` on. `teams` are names by number. Raises InvalidSchedule."""
    entries = _from_week(_entries(text, teams), first_week, first_date)
    if not entries:
        raise InvalidSchedule(
            f"There is no week {first_week} or {format_date(first_date)} in this text. "
            f"Give each week a line, such as: Week {first_week} 1-2 3-4"
        )
    weeks: list[PastedWeek] = []
    for entry, date in zip(entries, _dates(entries, first_date), strict=True):
        is_same = bool(weeks) and (
            entry.week == weeks[-1].number if entry.week else bool(entry.date) and date == weeks[-1].date
        )
        if not is_same:
            number = first_week + len(weeks)
            if entry.week not in (None, number) or number > MAX_WEEKS:
                raise InvalidSchedule(f"Line {entry.line}: expected week {number}, of at most {MAX_WEEKS}.")
            weeks.append(PastedWeek(number, date or (weeks[-1].date + _WEEKLY if weeks else first_date)))
        week = weeks[-1]
        week.is_position_round |= entry.is_position_round
        for lane, numbers in [] if entry.is_position_round else entry.meetings:
            week.fixtures.append(
                Fixture(lane or max((each.lane for each in week.fixtures), default=-1) + 2, numbers)
            )
    for week in weeks:
        _complete(week, teams)
    return weeks


def _entries(text: str, teams: Mapping[int, str]) -> list[_Entry]:
    numbers = {name_key(name): number for number, name in teams.items()}
    names = re.compile(
        rf"(?<!\w)({'|'.join(map(re.escape, sorted(numbers, key=len, reverse=True)))}|bye)(?!\w)"
    )
    entries: list[_Entry] = []
    lanes: list[int] = []
    for at, written in enumerate(text.splitlines()[:_MOST_LINES], 1):
        line = name_key(one_line(written))
        named = [numbers.get(name) for name in names.findall(line)]
        by_name = any(named)
        line = names.sub(" ; ", line) if by_name else line
        date = _DATE.search(line)
        line = _DATE.sub(" ; ", line, count=1)
        week = _WEEK.search(line)
        line = _WEEK.sub(" ; ", line, count=1)
        pairs = _PAIR.findall(line)
        if not (week or date or by_name) and (
            re.search(r"\blanes?\b", line) or (not entries and "date" in line)
        ):
            lanes = [int(first) for first, _ in pairs if first.isdigit()] or lanes
            continue
        meetings = _by_name(named, line, lanes, at) if by_name else _by_number(pairs, teams, lanes, at)
        is_position_round = "position" in line
        number = int(week[1] or week[2]) if week else None
        if _NIGHT_OFF.search(line) and not meetings:
            continue
        if entries and not (week or date) and (by_name or entries[-1].week or entries[-1].date):
            entries[-1].meetings.extend(meetings)  # More matches of the week above.
        elif meetings or is_position_round or (week and (date or week[1]) and not re.search(r"\w{3}", line)):
            entries.append(_Entry(at, number, date[0] if date else "", meetings, is_position_round))
    return entries


def _by_name(
    named: Sequence[int | None], line: str, lanes: Sequence[int], at: int
) -> list[tuple[int | None, tuple[int, ...]]]:
    if len(named) % 2:
        raise InvalidSchedule(
            f"Line {at}: a team has no opponent. Check how each name is spelt, or write Bye."
        )
    own = [int(lane or first) for lane, first in _LANE.findall(line)] or (lanes if len(named) > 2 else [])
    meetings = [tuple(filter(None, named[start : start + 2])) for start in range(0, len(named), 2)]
    return [(own[index] if index < len(own) else None, each) for index, each in enumerate(meetings) if each]


def _by_number(
    pairs: Sequence[tuple[str, str]], teams: Mapping[int, str], lanes: Sequence[int], at: int
) -> list[tuple[int | None, tuple[int, ...]]]:
    # With an odd number of teams, the one number that is not in use is the bye.
    bye = min(set(range(1, len(teams) + 2)) - set(teams)) if len(teams) % 2 else 0
    meetings = []
    for index, pair in enumerate(pairs):
        numbers = tuple(int(each) for each in pair if each.isdigit() and int(each) not in (0, bye))
        if unknown := [number for number in numbers if number not in teams]:
            raise InvalidSchedule(f"Line {at}: there is no team {unknown[0]}.")
        meetings += [(lanes[index] if index < len(lanes) else None, numbers)] * bool(numbers)
    return meetings


def _from_week(entries: list[_Entry], week: int, date: datetime.date) -> list[_Entry]:
    """A whole season's schedule also has the weeks that are over."""
    if not any(entry.week or entry.date for entry in entries):
        return entries
    has_weeks = any(entry.week for entry in entries)
    for at, entry in enumerate(entries):
        if entry.week == week if has_weeks else date in _meanings(entry.date, date).values():
            return entries[at:]
    return []


def _meanings(text: str, earliest: datetime.date) -> dict[str, datetime.date]:
    """By the order of day and month. A date with no year is the first such from `earliest` on."""
    if dates := readings(text):
        return dict(dates)
    found = [readings(f"{text} {year}") for year in (earliest.year + 1, earliest.year)]
    return {order: date for dates in found for order, date in dates.items() if date >= earliest}


def _dates(entries: Sequence[_Entry], first_date: datetime.date) -> list[datetime.date | None]:
    """The first week's date is known, which shows whether the day or the month comes first."""
    tries, faults = [], []
    for order in ("mdy", "dmy"):
        dates: list[datetime.date | None] = []
        latest = first_date
        for entry in entries:
            date = _meanings(entry.date, latest).get(order) if entry.date else None
            if entry.date and (not date or date < latest or (not dates and date != first_date)):
                wanted = (
                    f"after {format_date(latest)}"
                    if dates
                    else f"the date that you gave, {format_date(first_date)}"
                )
                faults.append((entry.line, f"Line {entry.line}: {quoted(entry.date)} is not {wanted}."))
                break
            dates.append(date)
            latest = date or latest
        else:
            tries.append((latest, order, dates))
    if not tries:
        raise InvalidSchedule(max(faults)[1])
    return min(tries)[2]


def _complete(week: PastedWeek, teams: Mapping[int, str]) -> None:
    """Check a week's pairings, and give a team that is left over its bye."""
    playing = [number for fixture in week.fixtures for number in fixture.teams]
    if twice := [teams[number] for number in teams if playing.count(number) > 1]:
        raise InvalidSchedule(f"Week {week.number} has {listed(twice)} twice.")
    missing = [number for number in teams if number not in playing]
    if len(missing) == 1:
        week.fixtures.append(Fixture(max(each.lane for each in week.fixtures) + 2, (missing[0],)))
    elif missing and not week.is_position_round:
        raise InvalidSchedule(
            f"Week {week.number} has no match for {listed([teams[each] for each in missing[:6]])}."
        )
    lanes = sorted(fixture.lane for fixture in week.fixtures)
    if any(other - one < 2 for one, other in pairwise(lanes)):
        raise InvalidSchedule(f"Week {week.number} has two matches on one lane.")
