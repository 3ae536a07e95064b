"""The secretary's page for the playoffs: plan them, seed them and settle their ties."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from leagues.core.queries.replays import season_result
from leagues.models import Season
from leagues.nights.forms.playoffs import PlanForm, SeedsForm, TieBreakForm
from leagues.nights.services import playoffs
from leagues.rules.playoffs.bracket import bracket
from leagues.rules.playoffs.draw import departures, ties
from leagues.rules.season.decided import are_standings_final
from leagues.rules.season.replay import SeasonResult
from leagues.web.authorising import secretary_of_season
from leagues.web.guards import actor_of
from leagues.web.submissions import posted, refusal_as_message, refusal_on


@secretary_of_season
def manage_playoffs(request: HttpRequest, season: Season) -> HttpResponse:
    result, again = season_result(season), redirect("manage_playoffs", season.slug)
    plan = result.facts.playoffs
    form = PlanForm(posted(request, "plan"), result)
    seeds = SeedsForm(posted(request, "seeds"), result, plan) if plan else None
    if form.is_valid():
        with refusal_on(request, form):
            playoffs.plan_playoffs(
                season=season, plan=form.plan(), rounds=form.rounds(), actor=actor_of(request)
            )
            messages.success(
                request, "The playoffs are in the schedule. Set the seeds when the last week is bowled."
            )
            return again
    elif seeds and seeds.is_valid():
        with refusal_on(request, seeds):
            playoffs.set_seeds(
                season=season, teams=list(seeds.cleaned_data.values()), actor=actor_of(request)
            )
            messages.success(request, "The seeds are set. Winners move on by themselves.")
            return again
    elif request.method == "POST" and not any(each and each.is_bound for each in (form, seeds)):
        with refusal_as_message(request):
            _act(request, season)
        return again
    context = {"season": season, "result": result, "plan": plan, "form": form, "seeds": seeds}
    return render(request, "nights/playoffs.html", context | _state(season, result))


def _act(request: HttpRequest, season: Season) -> None:
    actor, week = actor_of(request), request.POST.get("clear", "")
    if posted(request, "remove"):
        playoffs.remove_playoffs(season=season, actor=actor)
    elif posted(request, "unseed") or posted(request, "seeds"):
        playoffs.set_seeds(season=season, teams=(), actor=actor)
    elif week.isdecimal() and len(week) <= 2:
        playoffs.clear_tie_breaks(season=season, week=int(week), actor=actor)
    elif (form := TieBreakForm(request.POST)).is_valid():
        among = [int(side) for side in form.cleaned_data["among"].split()]
        playoffs.record_tie_break(season=season, winner=form.cleaned_data["winner"], among=among, actor=actor)
        messages.success(request, "The tie-break is recorded.")
    else:
        messages.error(request, "Choose who won the tie-break.")


def _state(season: Season, result: SeasonResult) -> dict[str, Any]:
    return {
        "is_seeded": result.is_seeded,
        "have_begun": playoffs.have_begun(season, result),
        "is_early": not are_standings_final(result),
        "warnings": departures(result),
        "columns": bracket(result),
        "ties": ties(result),
        "tie_broken": [
            week
            for week in result.playoff_weeks
            if any(side.facts.tie_break for match in week.matches for side in match.sides)
        ],
    }
