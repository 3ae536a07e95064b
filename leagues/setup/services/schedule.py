"""A season's weeks. Nothing here deletes a score: it refuses instead."""

import datetime
from collections.abc import Collection, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from itertools import pairwise

from django.db.models import F
from django.db.models.functions import Greatest

from leagues.core.queries.books import money_columns, money_of
from leagues.core.queries.matches import first_lane, used_matches
from leagues.core.queries.replays import season_result
from leagues.core.queries.scopes import Scope, subject_of
from leagues.core.queries.terms import rulebook_columns, rulebook_of, terms_columns, terms_of
from leagues.core.services.describing import describe_changes
from leagues.core.services.matches import delete_matches
from leagues.core.services.writing import Actor, Kind, Write, changing
from leagues.errors import Code, Refused
from leagues.models import Change, Match, Season, Week
from leagues.rules.money.facts import renumbered
from leagues.rules.season.calendar import interval_of
from leagues.rules.season.rescheduling import rounds_after
from leagues.rules.season.schedule import Fixture, week_dates
from leagues.rules.settings import MAX_WEEKS
from leagues.rules.terms import USUAL, Terms
from leagues.rules.wording.dates import format_date
from leagues.rules.wording.notes import changed
from leagues.setup.queries.schedule import last_fixed_week, last_kept_week, playing_teams, segments_at_move
from leagues.setup.services.carried_segments import number_segments, set_restart_at_move
from leagues.setup.services.match_dates import keeping_match_dates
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
    """Make the weeks after the last one that is in use, replacing any that are there.

    A week keeps its terms, such as double points, and the playoffs move to the new end.
    """
    scope = Scope(season=season.pk, subject=f"schedule:{season.pk}")
    with _changing_weeks(scope, actor) as write, keeping_match_dates(write):
        make_weeks(write, plan, after=last_kept_week(write.season))


def make_weeks(write: Write, plan: SchedulePlan, *, after: int) -> None:
    season, fixed = write.season, after
    kept = list(season.weeks.filter(number__lte=fixed))
    numbers = range(fixed + 1, plan.weeks + 1)
    if not fixed < plan.weeks <= MAX_WEEKS:
        raise Refused(Code.INVALID, f"The season must end in a week from {fixed + 1} to {MAX_WEEKS}.")
    if kept and plan.first_date < kept[-1].date:
        raise Refused(
            Code.INVALID,
            f"Week {fixed + 1} cannot come before week {fixed}, on {format_date(kept[-1].date)}.",
        )
    if any(week.playoff_format for week in kept) and write.season.playoffs:
        raise Refused(Code.IN_USE, "The playoffs have begun, so the schedule cannot be made again.")
    replaced = list(season.weeks.filter(number__gt=fixed))
    terms = {week.number: terms_of(week) for week in replaced if not week.playoff_format}
    regular = [number for number in numbers if number not in plan.position_rounds]
    rounds = _rounds(season, kept, len(regular), plan.first_lane)

    delete_matches(Match.objects.filter(week__season=season, week__number__gt=fixed))
    season.weeks.filter(number__gt=fixed).delete()
    dates = week_dates(plan.first_date, len(numbers), skip=plan.holidays, every_days=plan.every_days)
    segment = kept[-1].segment if kept else replaced[0].segment if replaced else 1
    weeks: dict[int, Week] = {}
    for number, date in zip(numbers, dates, strict=True):
        segment += number in plan.restarts and bool(kept or weeks)
        weeks[number] = Week(
            season=season,
            number=number,
            date=date,
            segment=segment,
            is_position_round=number not in regular,
            **terms_columns(terms.get(number, USUAL)),
        )
    Week.objects.bulk_create(weeks.values())
    if not kept and numbers[0] in plan.restarts:
        set_restart_at_move(write, restarts=True)
    if playoffs := [week for week in replaced if week.playoff_format]:
        shift = dates[-1] + datetime.timedelta(plan.every_days) - playoffs[0].date
        append_weeks(season, [(week.date + shift, terms_of(week)) for week in playoffs])
        _move_rule_changes(season.pk, playoffs[0].number, by=plan.weeks + 1 - playoffs[0].number)
    create_fixtures(season, {weeks[number]: each for number, each in zip(regular, rounds, strict=True)})
    write.note(
        f"Generated weeks {numbers[0]} to {numbers[-1]}, {format_date(dates[0])} to {format_date(dates[-1])}"
    )


def append_weeks(season: Season, nights: Sequence[tuple[datetime.date, Terms]]) -> None:
    """Add unpaired weeks after the last, in its segment."""
    last = season.weeks.latest("number")
    if last.number + len(nights) > MAX_WEEKS:
        raise Refused(Code.LIMIT, f"A season can have at most {MAX_WEEKS} weeks, its playoffs included.")
    Week.objects.bulk_create(
        Week(season=season, number=number, date=date, segment=last.segment, **terms_columns(terms))
        for number, (date, terms) in enumerate(nights, last.number + 1)
    )


def add_week(*, season: Season, date: datetime.date, is_position_round: bool, actor: Actor) -> Week:
    """Add a week in its place by date, for teams that have met least. Later weeks are renumbered."""
    with _changing_weeks(Scope(season=season.pk), actor) as write:
        weeks = list(season.weeks.all())
        if same_night := next((week for week in weeks if week.date == date), None):
            write.ask(f"{same_night} is already on {format_date(date)}. This adds a second week that night.")
        before = next((week for week in reversed(weeks) if week.date <= date), None)
        if before and before.playoff_format:
            write.ask(
                f"This adds an ordinary week, for every team, after the playoffs of week {before.number}."
            )
        number = before.number + 1 if before else weeks[0].number if weeks else 1
        is_taken = any(week.number == number for week in weeks)
        if is_taken and number <= (fixed := last_fixed_week(season)):
            raise Refused(Code.IN_USE, f"Weeks up to {fixed} have begun, so a new week must come after them.")
        if (weeks[-1].number + 1 if is_taken else number) > MAX_WEEKS:
            raise Refused(Code.LIMIT, f"A season can have at most {MAX_WEEKS} weeks.")
        rounds = [] if is_position_round else _rounds(season, weeks, 1, first_lane(season))
        if is_taken:
            _renumber([week for week in reversed(weeks) if week.number >= number], by=1)
        segment = (before or weeks[0]).segment if weeks else 1
        new = season.weeks.create(
            number=number, date=date, segment=segment, is_position_round=is_position_round
        )
        create_fixtures(season, {new: rounds[0] if rounds else []})
        write.note(f"Added week {number}, on {format_date(date)}")
    return new


def remove_week(*, week: Week, actor: Actor) -> None:
    """Remove a week. Later weeks are renumbered, unless one of them is in use."""
    season = week.season
    scope = Scope(season=season.pk, subject=subject_of(week))
    with _changing_weeks(scope, actor) as write, keeping_match_dates(write):
        week = write.current(week)
        if week.is_closed or season.reports.filter(week=week.number, withdrawn_at=None).exists():
            raise Refused(
                Code.IN_USE, f"{week} is closed or has a published report, so it cannot be removed."
            )
        if used_matches(season).filter(week=week).exists():
            raise Refused(Code.IN_USE, f"{week} has scores or other entries, so it cannot be removed.")
        write.note(f"Removed week {week.number}, of {format_date(week.date)}")
        first, *others = season.weeks.all()
        if week == first and others and others[0].segment != week.segment:
            # The last of its segment goes, and what was carried in must not run on into the next.
            season.weeks.filter(number__gt=week.number).update(segment=Greatest(F("segment") - 1, 1))
            set_restart_at_move(write, restarts=True)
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
    segment: int | None = None,
    actor: Actor,
) -> None:
    """Change a week.

    `move_later` moves the later weeks by as many days. `restarts` starts the points again in this week.
    `segment` is its number, which only the first week of a league that carried in earlier segments is told.
    """
    scope = Scope(season=week.season_id, subject=subject_of(week))
    with changing(scope, actor=actor, action="schedule") as write, keeping_match_dates(write):
        week = write.current(week)
        for conflict in terms_of(week).conflicts(position_round=is_position_round):
            raise Refused(Code.INVALID, f"That cannot be saved: {conflict}.")
        weeks = Week.objects.filter(season=week.season_id)
        before = weeks.filter(number__lt=week.number).last()
        later = list(weeks.filter(number__gt=week.number))
        write.note(*describe_changes(week, {"date": date, "is_position_round": is_position_round}))
        weeks.filter(pk=week.pk).update(is_position_round=is_position_round)
        if date != week.date:
            if before and date < before.date:
                raise Refused(
                    Code.INVALID,
                    f"{week} cannot come before week {before.number}, on {format_date(before.date)}.",
                )
            if later and not move_later and date > later[0].date:
                raise Refused(
                    Code.INVALID,
                    f"{week} cannot come after week {later[0].number}, on {format_date(later[0].date)}. "
                    "Move the later weeks too, or give each match a make-up date on the week's page.",
                )
            for moved in [week, *later] if move_later else [week]:
                weeks.filter(pk=moved.pk).update(date=moved.date + (date - week.date))
            if move_later and later:
                write.note("the later weeks moved with it")
        if not before:
            if segment and segment != (was := segments_at_move(write.season).first):
                number_segments(write.season, first=segment)
                write.note(changed(f"{week}, segment", was, segment))
            set_restart_at_move(write, restarts=restarts)
        elif not week.playoff_format and restarts != (week.segment != before.segment):
            step = 1 if restarts else before.segment - week.segment
            weeks.filter(number__gte=week.number).update(segment=Greatest(F("segment") + step, 1))
            write.note(f"Points {'restart' if restarts else 'no longer restart'} in week {week.number}")


def call_off_night(*, week: Week, actor: Actor) -> Change | None:
    """Bowl this week on the next league night, and each later one a night later. Nights off stay off."""
    scope = Scope(season=week.season_id, subject=subject_of(week))
    with changing(scope, actor=actor, action="schedule") as write:
        week, result = write.current(week), season_result(write.season)
        moved = [each for each in result.weeks.values() if each.number >= week.number]
        if used := next((each for each in moved if each.facts.closed or each.is_bowled), None):
            raise Refused(
                Code.IN_USE,
                f"Week {used.number} is closed or has results, so the season cannot move later. "
                "Postpone the matches instead.",
            )
        dates = sorted({each.date for each in moved})
        every = datetime.timedelta(days=interval_of([each.date for each in result.weeks.values()]))
        next_date = dict(pairwise([*dates, dates[-1] + every]))
        with keeping_match_dates(write, called_off=moved[0]):
            for each in moved:
                Week.objects.filter(pk=each.facts.id).update(date=next_date[each.date])
        Week.objects.filter(pk=week.pk).update(called_off=[*week.called_off, week.date.isoformat()])
        write.note(
            f"Called off {format_date(week.date)}: week {week.number} is now on "
            f"{format_date(next_date[week.date])}, and the season ends on {format_date(next_date[dates[-1]])}"
        )
    return write.change


def _changing_weeks(scope: Scope, actor: Actor) -> AbstractContextManager[Write]:
    """Weeks that come or go hold no results, and are put right in the schedule, not by reverting."""
    return changing(scope, actor=actor, action="schedule", kind=Kind.EVENT)


def _rounds(season: Season, kept: Sequence[Week], count: int, lane: int) -> list[list[Fixture]]:
    teams = [team.pk for team in playing_teams(season)]
    if len(teams) < 2:
        raise Refused(Code.NOT_READY, "A schedule needs at least two teams. Add the teams first.")
    weeks = [season_result(season).weeks[week.number].facts for week in kept if not week.playoff_format]
    return rounds_after(teams, weeks, count, first_lane=lane)


def _move_rule_changes(season_id: int, first: int, *, by: int) -> None:
    if (rulebook := rulebook_of(Season.objects.get(pk=season_id))).changes:
        Season.objects.filter(pk=season_id).update(**rulebook_columns(rulebook.renumbered(first, by)))


def _renumber(weeks: Sequence[Week], *, by: int) -> None:
    """Renumber weeks one at a time, in the order given, as two may never share a number.

    A change of fee or of rules moves with its week.
    """
    for week in weeks:
        Week.objects.filter(pk=week.pk).update(number=week.number + by)
    if weeks:
        _move_rule_changes(weeks[0].season_id, min(week.number for week in weeks), by=by)
    if weeks and (money := money_of(season := Season.objects.get(pk=weeks[0].season_id))).currency:
        rates = renumbered(money.rates, min(week.number for week in weeks), by)
        Season.objects.filter(pk=season.pk).update(**money_columns(money._replace(rates=rates)))
