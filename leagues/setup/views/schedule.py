"""Making and changing a season's schedule."""

import datetime
from itertools import pairwise
from typing import Any

from django.contrib import messages
from django.forms import HiddenInput
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from leagues.core.queries.matches import first_lane
from leagues.core.queries.replays import season_result
from leagues.core.queries.terms import terms_of
from leagues.models import Season, Week
from leagues.rules.season.calendar import calendar_of, interval_of, waiting_for
from leagues.rules.season.schedule import Fixture
from leagues.rules.settings import MAX_WEEKS
from leagues.rules.terms import USUAL
from leagues.rules.wording.dates import format_date
from leagues.setup.forms.schedule import NewWeekForm, PairingsForm, ScheduleForm, TermsForm, WeekForm
from leagues.setup.queries.schedule import (
    fixtures_of,
    last_kept_week,
    playing_teams,
    position_fixtures,
    segments_at_move,
)
from leagues.setup.services import pairings, schedule
from leagues.setup.services.rule_changes import change_terms
from leagues.web.authorising import secretary_of_season
from leagues.web.guards import actor_of
from leagues.web.submissions import posted, refusal_as_message, refusal_on

_WEEK = datetime.timedelta(weeks=1)


@secretary_of_season
def generate_schedule(request: HttpRequest, season: Season) -> HttpResponse:
    fixed = last_kept_week(season)
    weeks = list(season.weeks.filter(playoff_format=""))
    teams = len(playing_teams(season))
    cycle = teams - 1 + teams % 2
    initial = {"weeks": min(2 * cycle, MAX_WEEKS), "first_lane": first_lane(season)} | _as_it_is(weeks, fixed)
    form = ScheduleForm(posted(request), first_week=fixed + 1, initial=initial)
    if form.is_valid():
        with refusal_on(request, form):
            schedule.generate_schedule(season=season, plan=form.plan(), actor=actor_of(request))
            messages.success(request, "The schedule is made. Change any week below.")
            return redirect("edit_schedule", season.slug)
    context = {"season": season, "form": form, "fixed": fixed, "teams": teams, "cycle": cycle, "weeks": weeks}
    return render(request, "setup/generate.html", context)


def _as_it_is(weeks: list[Week], fixed: int) -> dict[str, Any]:
    """The form's values that would make the weeks after `fixed` again, as nearly as it can."""
    coming = [week for week in weeks if week.number > fixed]
    if not coming:
        return {"first_date": _week_after(weeks[-1].date), "weeks": fixed + 1} if weeks else {}
    every = interval_of([week.date for week in weeks])
    dates = [week.date for week in coming]
    nights = {
        dates[0] + datetime.timedelta(days)
        for days in range(0, min((dates[-1] - dates[0]).days, 1000), every)
    }
    on_pattern = all((date - dates[0]).days % every == 0 for date in dates)
    restarts = [week.number for before, week in pairwise(weeks) if week.segment != before.segment]
    return {
        "first_date": dates[0],
        "weeks": coming[-1].number,
        "every_days": every,
        "holidays": ", ".join(map(str, sorted(nights - set(dates)))) if on_pattern else "",
        "position_rounds": ", ".join(str(week.number) for week in coming if week.is_position_round),
        "restarts": ", ".join(str(number) for number in restarts if number > fixed),
    }


@secretary_of_season
def edit_schedule(request: HttpRequest, season: Season) -> HttpResponse:
    result = season_result(season)
    weeks = list(result.weeks.values())
    if not weeks:
        return redirect("generate_schedule", season.slug)
    form = NewWeekForm(posted(request), initial={"date": _week_after(weeks[-1].date)})
    if form.is_valid():
        with refusal_on(request, form):
            week = schedule.add_week(season=season, **form.cleaned_data, actor=actor_of(request))
            messages.success(request, f"{week} is added.")
            return redirect("edit_week", season.slug, week.number)
    return render(
        request, "setup/schedule.html", {"season": season, "lines": calendar_of(result), "form": form}
    )


@secretary_of_season
def edit_week(request: HttpRequest, season: Season, number: int) -> HttpResponse:
    week = get_object_or_404(season.weeks, number=number)
    before, fixtures = season.weeks.filter(number__lt=number).last(), list(fixtures_of(week).values())
    at_move = None if before else segments_at_move(season)
    restarts = at_move.restarts if at_move else bool(before and before.segment != week.segment)
    initial = {"date": week.date, "is_position_round": week.is_position_round, "restarts": restarts}
    form = WeekForm(posted(request, "week"), initial=initial)
    if at_move and at_move.has_earlier:
        form.ask_segment(at_move.first)
    if week.playoff_format:
        for name in ("is_position_round", "restarts"):
            form.fields[name].widget = HiddenInput()
    terms = TermsForm(posted(request, "terms"), terms=terms_of(week))
    teams = list(season.teams.exclude(withdrawn_week__lte=number))
    pairs = PairingsForm(posted(request, "pairings"), teams=teams, fixtures=fixtures, lane=first_lane(season))
    if form.is_valid():
        with refusal_on(request, form):
            schedule.update_week(week=week, **form.cleaned_data, actor=actor_of(request))
            return _back_to_schedule(request, season, f"{week} is saved.")
    if terms.is_valid():
        with refusal_on(request, terms):
            change_terms(week=week, terms=terms.terms(), actor=actor_of(request))
            return _back_to_schedule(request, season, f"{week} is saved.")
    if pairs.is_valid():
        with refusal_on(request, pairs):
            pairings.set_pairings(week=week, fixtures=pairs.fixtures, actor=actor_of(request))
            return _back_to_schedule(request, season, f"The pairings of week {number} are saved.")
    if posted(request, "remove"):
        with refusal_as_message(request):
            schedule.remove_week(week=week, actor=actor_of(request))
            return _back_to_schedule(request, season, f"The week of {format_date(week.date)} is removed.")
    context = {"season": season, "week": week, "form": form, "pairs": pairs, "terms": terms}
    context["is_usual"] = terms_of(week) == USUAL
    return render(request, "setup/week.html", context | _position_round(week, fixtures))


def _position_round(week: Week, stored: list[Fixture]) -> dict[str, Any]:
    if not week.is_position_round:
        return {}
    result, proposed = season_result(week.season), position_fixtures(week)
    earlier = [each for each in result.weeks.values() if each.number < week.number]
    return {
        "is_set": bool(stored),
        "waiting": waiting_for(result, result.weeks[week.number]),
        "differs": {frozenset(each.teams) for each in proposed} != {frozenset(each.teams) for each in stored},
        "proposed": [[result.teams[team].name for team in fixture.teams] for fixture in proposed],
        "unfinished": sum(not match.finished for each in earlier for match in each.matches),
    }


@secretary_of_season
@require_POST
def set_position_round(request: HttpRequest, season: Season, number: int) -> HttpResponse:
    week = get_object_or_404(season.weeks, number=number)
    with refusal_as_message(request):
        pairings.set_position_round(week=week, again=bool(posted(request, "again")), actor=actor_of(request))
        messages.success(request, "The pairings are set. A later correction will not change them.")
    return redirect("edit_week", season.slug, number)


def _week_after(date: datetime.date) -> datetime.date:
    return min(date, datetime.date.max - _WEEK) + _WEEK


def _back_to_schedule(request: HttpRequest, season: Season, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect("edit_schedule", season.slug)
