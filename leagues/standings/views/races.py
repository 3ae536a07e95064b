"""Who needs what, for a title or a place in the playoffs."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from leagues.core.queries.replays import season_result
from leagues.rules.season.clinch import Outlook
from leagues.standings.rules.explain_races import explain_races
from leagues.standings.views.results import team_numbered
from leagues.standings.views.workings import working_page
from leagues.web.authorising import get_season

_PROVISO = (
    "No score still to come can change who has clinched or is out. "
    "Only a correction, or a change of rules or schedule, can."
)


def race(request: HttpRequest, slug: str) -> HttpResponse:
    """Why a team has clinched or is out, or what it needs. With no team, it goes through them all."""
    season = get_season(request, slug)
    result, back = season_result(season), reverse("standings", args=[slug])
    outlook, number = Outlook(result), request.GET.get("team", "")
    if number.isdecimal() and len(number) <= 5:
        team = team_numbered(result, int(number))
        steps = list(explain_races(outlook, team.id)) or [("", "Nothing has been bowled yet.")]
        return working_page(request, season, team.name, [*steps, ("", _PROVISO)], back)

    races: dict[str, list[tuple[str, str]]] = {}
    for line in result.standings(segment=True):
        for heading, words in explain_races(outlook, line.team.id):
            races.setdefault(heading, []).append((line.team.name, words))
    context = {"season": season, "tab": "standings", "races": races, "proviso": _PROVISO}
    return render(request, "standings/race.html", context)
