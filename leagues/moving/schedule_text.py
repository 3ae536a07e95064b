"""A schedule as another program prints it: a line for each week, or for each match."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise

from leagues.moving.schedule_lines import BYE, LineReader, ScheduleLine
from leagues.rules.season.schedule import Fixture
from leagues.rules.settings import MAX_WEEKS
from leagues.rules.wording.dates import format_date
from leagues.rules.wording.phrases import listed
from leagues.tables import dates, delimited, faults, figures, pasted
from scoring.errors import quoted

_MOST_LINES, _MOST_DAYS_OFF = 3000, 180


@dataclass
class PastedWeek:
    """Its fixtures name teams by number. A position round has none yet, nor has a week such as a roll-off."""

    number: int
    date: datetime.date
    fixtures: list[Fixture] = field(default_factory=list)
    is_position_round: bool = False


class InvalidSchedule(ValueError):
    def __init__(self, message: str, line: ScheduleLine | None = None) -> None:
        super().__init__(f"Line {line.number}: {message}." if line else message)
        self.line = line.number if line else 0


def read_schedule(
    text: str, teams: Mapping[int, str], *, first_week: int, first_date: datetime.date
) -> list[PastedWeek]:
    """The weeks from `first_week` on. `teams` are names by number. Raises InvalidSchedule."""
    try:
        text = "\n".join(pasted.lines_of(text))
        table = delimited.read_delimited(
            text, lambda row: sum(map(figures.is_figure, row)), max_rows=_MOST_LINES
        )
    except faults.InvalidSheet as error:
        raise InvalidSchedule(str(error)) from None
    found, refused = [], []
    for order in ("mdy", "dmy"):  # The first week's date is known, which shows the order.
        nights = LineReader(teams, order, first_week, first_date).nights(table.rows)
        try:
            found.append(_weeks(nights, teams, order, first_week, first_date))
        except InvalidSchedule as fault:
            refused.append(fault)
    if not found:
        raise max(refused, key=lambda fault: fault.line)
    return min(found, key=lambda weeks: sum(week.date.weekday() != first_date.weekday() for week in weeks))


def _weeks(
    nights: list[ScheduleLine], teams: Mapping[int, str], order: str, number: int, latest: datetime.date
) -> list[PastedWeek]:
    nights, coming, weeks = _from_week(nights, order, number, latest), latest, list[PastedWeek]()
    for night in nights:
        date = dates.readings_from(night.date, latest).get(order) if night.date else coming
        if night.fault:
            raise InvalidSchedule(night.fault, night)
        if not date or not 0 <= (date - latest).days <= (0 if night is nights[0] else _MOST_DAYS_OFF):
            wanted = "the date that you gave," if night is nights[0] else "soon after"
            raise InvalidSchedule(f"{quoted(night.date)} is not {wanted} {format_date(latest)}", night)
        if night.week not in (None, number) or number > MAX_WEEKS:
            raise InvalidSchedule(f"expected week {number}, of at most {MAX_WEEKS}", night)
        if weeks and date == weeks[-1].date:
            raise InvalidSchedule(f"week {weeks[-1].number} is on that date too", night)
        if not night.is_off:
            weeks.append(PastedWeek(number, date, _fixtures(night, teams, nights), night.is_position_round))
        number += bool(night.week or not night.is_off)
        latest, coming = date, date + datetime.timedelta(weeks=1)
    if not any(week.fixtures or week.is_position_round for week in weeks):
        raise InvalidSchedule("No matches were found. Write each as 1-2, 1 v 2, or two teams’ names.")
    return weeks


def _from_week(nights: list[ScheduleLine], order: str, week: int, date: datetime.date) -> list[ScheduleLine]:
    """A whole season's schedule also has the weeks that are over."""
    has_weeks = any(night.week for night in nights)
    for at, night in enumerate(nights):
        if night.week == week if has_weeks else dates.readings_from(night.date, date).get(order) == date:
            return nights[at:]
    if has_weeks or any(night.date for night in nights):
        advice = f"Give each week a line, such as: Week {week} 1-2 3-4"
        raise InvalidSchedule(f"There is no week {week} or {format_date(date)} in this text. {advice}")
    return nights


def _fixtures(night: ScheduleLine, teams: Mapping[int, str], nights: list[ScheduleLine]) -> list[Fixture]:
    """A week's checked pairings. A team that is left over, or that meets the spare number, has a bye."""
    missing = [number for number in teams if night.teams and number not in night.teams]
    for at, spare in enumerate(sorted(set(night.teams) - {BYE, *teams})):
        is_weekly = not missing and all(each.teams.count(spare) == 1 for each in nights if each.teams)
        if at or len(teams) % 2 == 0 or not (is_weekly or spare == len(teams) + 1):
            raise InvalidSchedule(f"there is no team {spare}", night)
    if twice := [teams[number] for number in teams if night.teams.count(number) > 1]:
        raise InvalidSchedule(f"this week has {listed(twice)} twice", night)
    if len(missing) > 1:
        raise InvalidSchedule(
            f"this week has no match for {listed([teams[at] for at in missing[:6]])}", night
        )
    pairs = zip(night.lanes, night.teams[::2], night.teams[1::2], strict=True)
    fixtures = [Fixture(lane, own) for lane, *pair in pairs if (own := tuple(n for n in pair if n in teams))]
    lanes = [-1, *sorted(fixture.lane for fixture in fixtures)]
    if any(other - one < 2 for one, other in pairwise(lanes)):
        raise InvalidSchedule("this week has two matches on one lane", night)
    return fixtures + [Fixture(lanes[-1] + 2, (team,)) for team in missing]
