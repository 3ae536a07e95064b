"""A schedule as another program prints it: a line for each week, or for each match."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from leagues.moving.schedule_lines import Entry, LineReader
from leagues.rules.dates import format_date
from leagues.rules.schedule import Fixture
from leagues.rules.settings import MAX_WEEKS
from leagues.rules.words import listed
from leagues.tables.dates import readings
from scoring.errors import quoted

_LONGEST_BREAK = datetime.timedelta(days=180)
_WEEKLY = datetime.timedelta(weeks=1)


@dataclass
class PastedWeek:
    """Its fixtures name teams by number. A position round has none yet, nor has a week such as a roll-off."""

    number: int
    date: datetime.date
    fixtures: list[Fixture] = field(default_factory=list)
    is_position_round: bool = False


class InvalidSchedule(ValueError):
    pass


def read_schedule(
    text: str, teams: Mapping[int, str], *, first_week: int, first_date: datetime.date
) -> list[PastedWeek]:
    """The weeks from `first_week` on. `teams` are names by number. Raises InvalidSchedule."""
    entries = _from_week(LineReader(teams).read(text), first_week, first_date)
    if not entries:
        raise InvalidSchedule(
            f"There is no week {first_week} or {format_date(first_date)} in this text. "
            f"Give each week a line, such as: Week {first_week} 1-2 3-4"
        )
    weeks: list[PastedWeek] = []
    number, night = first_week, first_date
    for entry, date in zip(entries, _dates(entries, first_date), strict=True):
        if entry.fault:
            raise InvalidSchedule(entry.fault)
        is_same = weeks and (entry.week == weeks[-1].number if entry.week else date == weeks[-1].date)
        if not is_same:
            if entry.week not in (None, number) or number > MAX_WEEKS:
                raise InvalidSchedule(f"Line {entry.line}: expected week {number}, of at most {MAX_WEEKS}.")
            if weeks and date == weeks[-1].date:
                raise InvalidSchedule(f"Line {entry.line}: week {weeks[-1].number} is on that date too.")
            weeks += [] if entry.is_off else [PastedWeek(number, date or night)]
            number += bool(entry.week) or not entry.is_off
            night = (date or night) + _WEEKLY
        for lane, numbers in entry.meetings:
            fixtures = weeks[-1].fixtures
            fixtures.append(Fixture(lane or max((each.lane for each in fixtures), default=-1) + 2, numbers))
        if entry.is_position_round and not entry.is_off:
            weeks[-1].is_position_round = True
    if not any(week.fixtures or week.is_position_round for week in weeks):
        raise InvalidSchedule("No matches were found. Write each as 1-2, 1 v 2, or two teams’ names.")
    for week in weeks:
        _complete(week, teams)
    return weeks


def _from_week(entries: list[Entry], week: int, date: datetime.date) -> list[Entry]:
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


def _dates(entries: Sequence[Entry], first_date: datetime.date) -> list[datetime.date | None]:
    """The first week's date is known, which shows whether the day or the month comes first."""
    tries, faults = [], []
    for order in ("mdy", "dmy"):
        dates: list[datetime.date | None] = []
        latest = first_date
        for entry in entries:
            date = _meanings(entry.date, latest).get(order) if entry.date else None
            if entry.date and (
                not date
                or not latest <= date <= latest + _LONGEST_BREAK
                or (not dates and date != first_date)
            ):
                wanted = (
                    f"soon after {format_date(latest)}"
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
    if not week.fixtures:
        return
    if len(missing) == 1:
        week.fixtures.append(Fixture(max(each.lane for each in week.fixtures) + 2, (missing[0],)))
    elif missing:
        raise InvalidSchedule(
            f"Week {week.number} has no match for {listed([teams[each] for each in missing[:6]])}."
        )
    lanes = sorted(fixture.lane for fixture in week.fixtures)
    if any(other - one < 2 for one, other in pairwise(lanes)):
        raise InvalidSchedule(f"Week {week.number} has two matches on one lane.")
