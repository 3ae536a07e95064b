"""A team's nights as a bowler plans for them: when, where and against whom."""

import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from leagues.rules.averages import ENTERING, InForce
from leagues.rules.facts import TeamFacts, night_of
from leagues.rules.match.results import MatchResult, Score, SideResult
from leagues.rules.playoffs.draw import draw
from leagues.rules.season.bowlers import figures
from leagues.rules.season.replay import SeasonResult
from leagues.rules.season.standings import Standing
from leagues.rules.season.weeks import WeekResult
from leagues.rules.settings import Rules
from leagues.rules.terms import FIELD

_GAME = datetime.timedelta(hours=1)


class TeamNight(NamedTuple):
    """A team's part in one week. It has no `match` or `side` until the week is paired."""

    week: WeekResult
    match: MatchResult | None = None
    side: SideResult | None = None

    @property
    def moved_to(self) -> datetime.date | None:
        return self.match.facts.date if self.match else None

    @property
    def date(self) -> datetime.date:
        return self.moved_to or self.week.date

    @property
    def is_off(self) -> bool:
        """Whether it is postponed, with no new date."""
        return bool(self.match and self.match.postponed and not self.moved_to)

    @property
    def opponent(self) -> SideResult | None:
        return self.match.opponent(self.side) if self.match and self.side else None

    @property
    def lanes(self) -> str:
        return f"{self.match.facts.lane}–{self.match.facts.lane + 1}" if self.match else ""

    @property
    def against(self) -> str:
        if self.week.playoff:
            name, format = self.week.playoff
            return f"v {self.opponent.team.name} ({name})" if self.opponent and format != FIELD else name
        if self.match and self.match.drawn:
            return f"bye, against the scores of {self.match.drawn.team.name}"
        if self.match:
            return f"v {self.opponent.team.name}" if self.opponent else "bye"
        return "position round" if self.week.facts.position_round else "opponent to be set"

    def start(self, time: datetime.time | None) -> datetime.time | None:
        """The league's start time holds only on its own night."""
        return None if self.moved_to else time


class BowlerOutlook(NamedTuple):
    """What a bowler wants to know between nights. `held` holds for the next, and may not be `average`."""

    team: TeamFacts | None
    next: TeamNight | None
    held: InForce
    average: int | None
    postponed: list[TeamNight]
    last: TeamNight | None
    last_scores: list[Score]
    standing: Standing | None
    rules: Rules
    is_tonight: bool

    @property
    def held_label(self) -> str:
        if self.held.source == ENTERING:
            return "Entering average"
        if self.average in (None, self.held.average):
            return "Average"
        return "Average used tonight" if self.is_tonight else "Average used that night"


def team_nights(season: SeasonResult, team: TeamFacts) -> list[TeamNight]:
    """In the order of the weeks. A round of the playoffs is among them once the team is due in it."""
    nights = []
    due = {each.week.number for each in draw(season) for bout in each.bouts if bout.awaits(team)}
    for week in season.weeks.values():
        is_out = week.playoff or team.is_withdrawn_by(week.number)
        if week.number in due or not (week.is_paired or is_out):
            nights.append(TeamNight(week))
        for match in week.matches:
            nights += [TeamNight(week, match, side) for side in match.sides if side.team.id == team.id]
    return nights


def span_of(
    date: datetime.date, time: datetime.time, time_zone: str, games: int
) -> tuple[datetime.datetime, datetime.datetime]:
    """A night's start and likely end in UTC, which no calendar can misplace at a change of clocks."""
    start = datetime.datetime.combine(date, time, ZoneInfo(time_zone)).astimezone(datetime.UTC)
    return start, start + games * _GAME


def outlook(season: SeasonResult, player: int) -> BowlerOutlook:
    bowler, own = season.registrations[player], season.nights[player]
    team = season.teams[bowler.team] if bowler.team else None
    nights = team_nights(season, team) if team else []
    nights += [
        TeamNight(season.weeks[night.week], night.match, night.side)
        for night in own
        if night.side.team != team
    ]
    nights.sort(key=lambda night: (night.date, night.week.number))
    coming = next((night for night in nights if _is_to_come(night, season.facts.today)), None)
    bowled = (night for night in reversed(nights) if night is not coming and night.match)
    last = next(
        (night for night in bowled if night.match and night.match.has_result and not night.match.postponed),
        None,
    )
    counts_for = night_of(coming.week.date, coming.moved_to) if coming else datetime.date.max
    rules = coming.week.rules if coming else season.rules_after()
    own_figures = figures(rules, bowler, own, counts_for)
    lines = season.standings(segment=True) if season.last_week else ()
    return BowlerOutlook(
        team=team,
        next=coming,
        is_tonight=coming is not None and coming.date == season.facts.today,
        held=own_figures.next,
        average=own_figures.average,
        postponed=[night for night in nights if night.is_off],
        last=last,
        last_scores=[
            score
            for night in own
            if last and night.match is last.match
            for score in night.scores
            if score.text
        ],
        standing=next((line for line in lines if line.team == team), None),
        rules=rules,
    )


def _is_to_come(night: TeamNight, today: datetime.date) -> bool:
    is_over = night.match and night.match.is_over
    return night.date >= today and not (is_over or night.is_off or (night.side and night.side.facts.forfeit))
