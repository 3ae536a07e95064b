"""The playoffs, on a page and on a TV."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from leagues.core.queries.privacy import privacy_of
from leagues.core.queries.replays import season_result
from leagues.rules.playoffs.bracket import bracket
from leagues.rules.playoffs.draw import departures
from leagues.rules.playoffs.places import champions, final_standings, is_all_bowled, is_decided
from leagues.rules.playoffs.qualifying import seeds_with_reasons
from leagues.web.authorising import get_season
from leagues.web.privacy import keep_private


@require_safe
def playoffs(request: HttpRequest, slug: str, is_tv: bool = False) -> HttpResponse:
    season = get_season(request, slug)
    if is_tv:  # Whoever turned it on, the whole centre sees it.
        keep_private(request, privacy_of(season.league_id))
    result = season_result(season)
    plan = result.facts.playoffs
    context: dict[str, Any] = {
        "season": season,
        "tab": "playoffs",
        "weeks": result.playoff_weeks,
        "columns": bracket(result),
        "warnings": departures(result),
        "is_seeded": result.is_seeded,
        "seeds": seeds_with_reasons(result, plan) if plan and result.last_week else [],
        "champions": champions(result),
        "is_decided": is_decided(result),
        "places": final_standings(result) if result.playoff_weeks and is_all_bowled(result) else [],
    }
    return render(request, "standings/playoffs_tv.html" if is_tv else "standings/playoffs.html", context)
