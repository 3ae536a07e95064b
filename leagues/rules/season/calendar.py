"""What a season's schedule says besides its matches: what is next or waited for, and who and what is off."""

import datetime
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from leagues.rules.facts import SeasonFacts, TeamFacts, night_of
from leagues.rules.match.results import MatchResult
from leagues.rules.season.replay import SeasonResult
from leagues.rules.season.weeks import WeekResult
from leagues.rules.wording.phrases import named_weeks

_INTERVALS = (28, 14)
_USUAL_INTERVAL = 7
# A longer gap is a break in the season, or a mistyped year.
_MOST_NIGHTS_OFF = 12


class NightOff(NamedTuple):
    date: datetime.date
    is_called_off: bool


class CalendarLine(NamedTuple):
    """A week as a schedule shows it, after the nights off that come just before it."""

    nights_off: Sequence[NightOff]
    week: WeekResult
    waiting: str


def calendar_of(result: SeasonResult) -> list[CalendarLine]:
    off = _nights_off(result)
    return [
        CalendarLine(off.get(number, ()), week, waiting_for(result, week))
        for number, week in result.weeks.items()
    ]


def week_in_hand(result: SeasonResult) -> WeekResult | None:
    """The first open week that still needs work, or that the season has not moved on from."""
    for week in result.weeks.values():
        is_left_behind = week.number < result.last_week and week.matches and not week.outstanding
        if not (week.facts.closed or is_left_behind):
            return week
    return None


def week_to_run(result: SeasonResult) -> WeekResult | None:
    """The week in hand, except that tonight's does not wait for an earlier night to be closed."""
    in_hand, today = week_in_hand(result), result.facts.today
    if in_hand and in_hand.date < today:
        return next(
            (week for week in result.weeks.values() if week.date == today and not week.facts.closed), in_hand
        )
    return in_hand


def postponed_matches(result: SeasonResult) -> list[tuple[WeekResult, MatchResult]]:
    """The matches that are put off, or given a later date, and have not been made up."""
    return [
        (week, match)
        for week in result.weeks.values()
        for match in week.matches
        if awaits_make_up(week, match)
    ]


def awaits_make_up(week: WeekResult, match: MatchResult) -> bool:
    return not match.is_over and (match.postponed or night_of(week.date, match.facts.date) > week.date)


def date_after_move(date: datetime.date, *, week_was: datetime.date, week_is: datetime.date) -> datetime.date:
    """A match's own date holds, unless its week reaches or passes it. Then it moves with the week."""
    holds = date > week_is if date > week_was else date < week_is
    return date if holds else date + (week_is - week_was)


def waiting_for(result: SeasonResult, week: WeekResult) -> str:
    """What a week with no pairings is waiting for, as a sentence. Empty once it has some."""
    if week.matches:
        return ""
    if week.playoff and result.facts.playoffs:
        return (
            "Waiting for the round before."
            if result.is_seeded
            else "Waiting for the secretary to set the seeds."
        )
    if not week.facts.position_round:
        return "The pairings are not set yet."
    unfinished = [
        each.number
        for each in result.weeks.values()
        if each.number < week.number and not (each.facts.closed or (each.matches and not each.outstanding))
    ]
    if not unfinished:
        return "Waiting for the secretary to pair the teams from the standings."
    weeks = named_weeks(unfinished)
    return f"Waiting for the results of {weeks}. The secretary then pairs the teams from the standings."


def withdrawn_week(season: SeasonFacts, team: TeamFacts) -> int | None:
    """The week from which a team is withdrawn.

    The first release stored none. It left the team with no roster and no later matches, unlike the rest.
    """
    rostered = {bowler.team for bowler in season.registrations} - {None}
    if team.withdrawn_week or not rostered or team.id in rostered:
        return team.withdrawn_week
    paired = [week for week in season.weeks if week.matches and not week.terms.playoff]
    own = [week.number for week in paired for match in week.matches if team in [s.team for s in match.sides]]
    return max(own) + 1 if own and max(own) < max(week.number for week in paired) else None


def interval_of(dates: Sequence[datetime.date]) -> int:
    """The days from one league night to the next."""
    gaps = [(later - earlier).days for earlier, later in pairwise(dates)]
    fitting = (days for days in _INTERVALS if days in gaps and all(gap % days == 0 for gap in gaps))
    return next(fitting, _USUAL_INTERVAL)


def _nights_off(result: SeasonResult) -> dict[int, list[NightOff]]:
    """By week number, the league nights skipped just before it."""
    weeks = list(result.weeks.values())
    dates = [week.date for week in weeks]
    called_off = {date for week in weeks for date in week.facts.called_off}
    every = interval_of(sorted({*dates, *called_off}))
    skipped = set(called_off)
    for earlier, later in pairwise(dates):
        nights, odd_days = divmod((later - earlier).days, every)
        if not odd_days and nights - 1 <= _MOST_NIGHTS_OFF:
            skipped.update(earlier + datetime.timedelta(every * night) for night in range(1, nights))
    by_week: dict[int, list[NightOff]] = {}
    for date in sorted(skipped - set(dates)):
        if following := next((week for week in weeks if week.date > date), None):
            by_week.setdefault(following.number, []).append(NightOff(date, date in called_off))
    return by_week


def tonights_week(season: SeasonResult) -> int:
    """Today's week or make-up, or else the latest week that has come. The season must have weeks."""
    today, weeks = season.facts.today, season.weeks.values()
    made_up = [
        week.number
        for week in weeks
        if week.date < today and any(match.facts.date == today for match in week.matches)
    ]
    if made_up and all(week.date != today for week in weeks):
        return made_up[0]
    return max([min(season.weeks), season.last_week, *(week.number for week in weeks if week.date <= today)])
