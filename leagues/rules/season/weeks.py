"""A week's results, and which week it is."""

import datetime
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from leagues.rules.facts import WeekFacts
from leagues.rules.match.results import NOT_BEGUN, MatchResult, SideResult
from leagues.rules.season.bonus import NO_BONUS, Bonus
from leagues.rules.settings import Rules
from leagues.rules.terms import Playoff


class WeekResult(NamedTuple):
    """`rules` are the season's, under this week's terms. `bonuses` is by team id."""

    facts: WeekFacts
    rules: Rules
    matches: Sequence[MatchResult]
    bonuses: Mapping[int, Bonus]

    def bonus(self, side: SideResult) -> Bonus:
        return self.bonuses.get(side.team.id, NO_BONUS)

    @property
    def playoff(self) -> Playoff | None:
        return self.facts.terms.playoff

    @property
    def number(self) -> int:
        return self.facts.number

    @property
    def date(self) -> datetime.date:
        return self.facts.date

    @property
    def is_paired(self) -> bool:
        """Whether it has all the matches that it will have."""
        return bool(self.matches) or self.facts.closed

    @property
    def begun(self) -> bool:
        return any(match.state != NOT_BEGUN for match in self.matches)

    @property
    def has_result(self) -> bool:
        return any(match.has_result for match in self.matches)

    @property
    def outstanding(self) -> list[MatchResult]:
        """The matches that are neither over nor marked as postponed."""
        return [match for match in self.matches if not (match.is_over or match.postponed)]

    @property
    def is_provisional(self) -> bool:
        return bool(self.outstanding) and not self.facts.closed

    @property
    def is_complete(self) -> bool:
        """Whether nothing is left to bowl. A match to be made up stays open when its week closes."""
        return self.is_paired and all(match.is_over for match in self.matches)

    @property
    def is_bowled(self) -> bool:
        """Whether it has a result that is not a pre-bowl's."""
        return any(
            match.has_result and (match.facts.date or self.date) >= self.date for match in self.matches
        )


def week_reached(weeks: Sequence[WeekResult], today: datetime.date) -> int:
    """The week that standings and reports run to, or 0. This is the only rule for it.

    It is the last week that has been bowled. Results from before a week's date do not bring it forward,
    unless they are the whole of the week that is next.
    """
    bowled = [week for week in weeks if week.is_bowled or (week.facts.closed and week.has_result)]
    due = [week for week in bowled if week.date <= today or week.facts.closed]
    # Someone trying out a season that has yet to start still gets standings.
    reached = (due or bowled)[-1] if bowled else None
    for week in weeks:
        if reached and week.number <= reached.number:
            continue
        is_whole = week.has_result and not week.outstanding and (week.is_bowled or week.date <= today)
        if not is_whole or (reached and reached.is_provisional):
            break
        reached = week
    return reached.number if reached else 0
