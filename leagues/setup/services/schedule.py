"""A season's weeks. Nothing here deletes a score: it refuses instead."""

import datetime
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.db.models import F
from django.db.models.functions import Greatest

from leagues.core.services.audit import Actor
from leagues.core.services.editing import changing, describe_changes, still_there
from leagues.core.services.matches import delete_matches
from leagues.errors import Refused
from leagues.models import Game, Match, Season, Week
from leagues.rules.dates import format_date
from leagues.rules.facts import night_of
from leagues.rules.schedule import Fixture, round_robin, week_dates
from leagues.rules.settings import MAX_WEEKS
from leagues.setup.queries.schedule import first_lane, last_fixed_week, playing_teams, used_matches
from leagues.setup.services.pairings import create_fixtures


@dataclass(frozen=True, kw_only=True)
class SchedulePlan:
    """The schedule to make.

    `weeks` is the number of the last week. `restarts` are the weeks in which points start again.
    """

    first_date: datetime.date
    weeks: int
    first_lane: int = 1
    every_days: int = 7
    holidays: Collection[datetime.date] = ()
    position_rounds: Collection[int] = ()
    restarts: Collection[int] = ()


def generate_schedule(*, season: Season, plan: SchedulePlan, actor: Actor) -> None:
    """Make the weeks after the last one that is in use, replacing any that are there."""
    with changing(season.pk, actor=actor, action="schedule") as notes:
        fixed = last_fixed_week(season)
        kept = list(season.weeks.filter(number__lte=fixed))
        numbers = range(fixed + 1, plan.weeks + 1)
        if not fixed < plan.weeks <= MAX_WEEKS:
            raise Refused(f"The season must end in a week from {fixed + 1} to {MAX_WEEKS}.")
        if kept and plan.first_date < kept[-1].date:
            raise Refused(
                f"Week {fixed + 1} cannot come before week {fixed}, on {format_date(kept[-1].date)}."
            )
        played = sum(not week.is_position_round for week in kept)
        regular = [number for number in numbers if number not in plan.position_rounds]
        rounds = _rounds(season, played + len(regular), plan.first_lane)[played:]

        delete_matches(Match.objects.filter(week__season=season, week__number__gt=fixed))
        season.weeks.filter(number__gt=fixed).delete()
        dates = week_dates(plan.first_date, len(numbers), skip=plan.holidays, every_days=plan.every_days)
        segment = kept[-1].segment if kept else 1
        weeks = {}
        for number, date in zip(numbers, dates, strict=True):
            segment += number > 1 and number in plan.restarts
            weeks[number] = Week(
                season=season,
                number=number,
                date=date,
                segment=segment,
                is_position_round=number not in regular,
            )
        Week.objects.bulk_create(weeks.values())
        create_fixtures(season, {weeks[number]: each for number, each in zip(regular, rounds, strict=True)})
        notes.append(
            f"Generated weeks {numbers[0]} to {numbers[-1]}, "
            f"{format_date(dates[0])} to {format_date(dates[-1])}"
        )


def add_week(*, season: Season, date: datetime.date, is_position_round: bool, actor: Actor) -> Week:
    """Add a week in its place by date, with the round robin's next pairings. Later weeks are renumbered."""
    with changing(season.pk, actor=actor, action="schedule") as notes:
        weeks = list(season.weeks.all())
        before = next((week for week in reversed(weeks) if week.date <= date), None)
        number = before.number + 1 if before else 1
        if any(week.number == number for week in weeks):
            if number <= (fixed := last_fixed_week(season)):
                raise Refused(f"Weeks up to {fixed} are in use, so a new week must come after them.")
            if weeks[-1].number < MAX_WEEKS:
                _renumber([week for week in reversed(weeks) if week.number >= number], by=1)
            else:
                number = MAX_WEEKS + 1
        if number > MAX_WEEKS:
            raise Refused(f"A season can have at most {MAX_WEEKS} weeks.")
        segment = (before or weeks[0]).segment if weeks else 1
        new = season.weeks.create(
            number=number, date=date, segment=segment, is_position_round=is_position_round
        )
        if not is_position_round:
            regular = sum(not week.is_position_round for week in weeks)
            create_fixtures(season, {new: _rounds(season, regular + 1, first_lane(season))[-1]})
        notes.append(f"Added week {number}, on {format_date(date)}")
    return new


def remove_week(*, week: Week, actor: Actor) -> None:
    """Remove a week. Later weeks are renumbered, unless one of them is in use."""
    season = week.season
    with changing(season.pk, actor=actor, action="schedule") as notes:
        week = still_there(week)
        if week.is_closed or season.reports.filter(week=week.number).exists():
            raise Refused(f"{week} is closed or has a published report, so it cannot be removed.")
        if used_matches(season).filter(week=week).exists():
            raise Refused(f"{week} has scores or other entries, so it cannot be removed.")
        notes.append(f"Removed week {week.number}, of {format_date(week.date)}")
        delete_matches(week.matches.all())
        week.delete()
        if last_fixed_week(season) < week.number:
            _renumber(list(season.weeks.filter(number__gt=week.number)), by=-1)


def update_week(
    *,
    week: Week,
    date: datetime.date,
    move_later: bool,
    is_position_round: bool,
    restarts: bool,
    actor: Actor,
) -> None:
    """Change a week.

    `move_later` moves the later weeks by as many days. `restarts` starts the points again in this week.
    """
    with changing(week.season_id, actor=actor, action="schedule") as notes:
        week = still_there(week)
        weeks = Week.objects.filter(season=week.season_id)
        before = weeks.filter(number__lt=week.number).last()
        later = list(weeks.filter(number__gt=week.number))
        notes += describe_changes(week, {"date": date, "is_position_round": is_position_round})
        weeks.filter(pk=week.pk).update(is_position_round=is_position_round)
        if date != week.date:
            if before and date < before.date:
                raise Refused(
                    f"{week} cannot come before week {before.number}, on {format_date(before.date)}."
                )
            if later and not move_later and date > later[0].date:
                raise Refused(
                    f"{week} cannot come after week {later[0].number}, on {format_date(later[0].date)}. "
                    "Move the later weeks too, or give each match a make-up date on the week's page."
                )
            _move([week, *later] if move_later else [week], by=date - week.date)
            notes += ["the later weeks moved with it"] if move_later and later else []
        if before and restarts != (week.segment != before.segment):
            step = 1 if restarts else before.segment - week.segment
            weeks.filter(number__gte=week.number).update(segment=Greatest(F("segment") + step, 1))
            notes.append(f"Points {'restart' if restarts else 'no longer restart'} in week {week.number}")


def _rounds(season: Season, count: int, lane: int) -> list[list[Fixture]]:
    teams = [team.pk for team in playing_teams(season)]
    if len(teams) < 2:
        raise Refused("A schedule needs at least two teams. Add the teams first.")
    return round_robin(teams, count, first_lane=lane)


def _renumber(weeks: Sequence[Week], *, by: int) -> None:
    """Renumber weeks one at a time, in the order given, as two may never share a number."""
    for week in weeks:
        Week.objects.filter(pk=week.pk).update(number=week.number + by)


def _move(weeks: Sequence[Week], *, by: datetime.timedelta) -> None:
    for week in weeks:
        date = week.date + by
        Week.objects.filter(pk=week.pk).update(date=date)
        for match_date in set(week.matches.values_list("date", flat=True)):
            games = Game.objects.filter(side__match__in=week.matches.filter(date=match_date))
            games.update(date=night_of(date, match_date))
