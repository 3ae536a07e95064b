"""Where a team's link leads: to tonight's match, or to a list when there is none."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from leagues.captains.queries import team_matches
from leagues.captains.rules.team_link import tonight, why_locked
from leagues.captains.views.authorising import get_team
from leagues.core.queries.replays import season_result
from leagues.nights.queries import hand_ins
from leagues.rules.match.hand_in import CONFIRMED


@require_safe
@never_cache
def captain(request: HttpRequest, team: int) -> HttpResponse:
    held = get_team(request, team)
    own, result = team_matches(held), season_result(held.season)
    states = hand_ins([result.matches[match.id] for match in own if not match.is_closed])
    confirmed = [pk for pk, each in states.items() if each.state == CONFIRMED]
    match = tonight(own, result.facts.today, week_reached=result.last_week, confirmed=confirmed)
    name, arguments = ("totals", [match.key, team]) if match else ("captain_matches", [str(team)])
    return redirect(reverse(name, args=arguments, query=request.GET))


@require_safe
@never_cache
def matches(request: HttpRequest, team: int) -> HttpResponse:
    held = get_team(request, team)
    own, result = team_matches(held), season_result(held.season)
    today = result.facts.today
    states = hand_ins([result.matches[match.id] for match in own])
    rows = [
        {
            "listed": match,
            "match": result.matches[match.id],
            "week": result.weeks[match.week],
            "state": states[match.id].state,
            "settlement": states[match.id].settlement,
            "is_open": not why_locked(match, own, today),
        }
        for match in own
    ]
    past = [row for row, match in zip(rows, own, strict=True) if match.date <= today]
    context = {
        "season": held.season,
        "team": held,
        "next": rows[len(past)] if len(past) < len(rows) else None,
        "past": past[::-1],
    }
    return render(request, "captains/matches.html", context)
