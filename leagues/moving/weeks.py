"""The rest of a season: the weeks that the league had planned, and new ones after them."""

import datetime
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from leagues.moving.schedule_text import PastedWeek
from leagues.rules.facts import MatchFacts, SideFacts, TeamFacts, WeekFacts
from leagues.rules.season.rescheduling import rounds_after
from leagues.rules.season.schedule import week_dates


@dataclass(frozen=True, kw_only=True)
class Weeks:
    """`own` were pasted or on the sheet. The other fields say how to make the rest, up to week `last`."""

    own: Sequence[PastedWeek]
    first: int
    last: int
    first_date: datetime.date
    every_days: int
    first_lane: int
    holidays: Collection[datetime.date]
    position_rounds: Collection[int]

    @property
    def made(self) -> list[PastedWeek]:
        """The new weeks, with no pairings yet."""
        numbers = range(self.first + len(self.own), self.last + 1)
        start = self.own[-1].date + datetime.timedelta(self.every_days) if self.own else self.first_date
        dates = week_dates(start, len(numbers), skip=self.holidays, every_days=self.every_days)
        return [
            PastedWeek(number, date, is_position_round=number in self.position_rounds)
            for number, date in zip(numbers, dates, strict=True)
        ]

    def paired(self, teams: Sequence[int]) -> list[PastedWeek]:
        """Every week. In the new ones, those who do not meet in the league's own come first."""
        made = self.made
        count = sum(not week.is_position_round for week in made)
        rounds = iter(rounds_after(teams, [*map(_as_facts, self.own)], count, first_lane=self.first_lane))
        return [
            *self.own,
            *(week if week.is_position_round else replace(week, fixtures=next(rounds)) for week in made),
        ]


def _as_facts(week: PastedWeek) -> WeekFacts:
    """A team's number stands in for its id."""
    matches = [
        MatchFacts(0, lane, [SideFacts(0, TeamFacts(number, number, "")) for number in numbers])
        for lane, numbers in week.fixtures
    ]
    return WeekFacts(0, week.number, week.date, matches, position_round=week.is_position_round)
