"""A season's statistics, and a league's history."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from leagues.core.queries.next_season import earliest_first
from leagues.core.queries.replays import season_result
from leagues.rules.season.replay import SeasonResult
from leagues.standings.queries.honours import season_honours
from leagues.standings.rules.honours import all_time
from leagues.standings.rules.team_progress import head_to_head, places_by_week, weeks_bowled
from leagues.standings.views.charts import race_chart
from leagues.web.authorising import get_league, get_season

# More lines than this cannot be told apart, so a larger league shows only its leaders in colour.
_COLOURS = 6
_LEADERS_COLOURED = 3


@require_safe
def season_stats(request: HttpRequest, slug: str) -> HttpResponse:
    season = get_season(request, slug)
    result = season_result(season)
    context: dict[str, Any] = {"season": season, "tab": "stats"}
    if result.last_week:
        context |= _race(result, request.GET.get("team")) | {"marks": season_honours(season).marks}
    return render(request, "standings/stats/season.html", context)


@require_safe
def league_history(request: HttpRequest, slug: str) -> HttpResponse:
    league = get_league(request, slug)
    honours = {season: season_honours(season) for season in earliest_first(league.seasons.defer("rules"))}
    context = {
        "league": league,
        "seasons": [(season, each) for season, each in reversed(honours.items()) if each.has_begun],
        "marks": all_time(honours.values()),
    }
    return render(request, "standings/stats/league.html", context)


def _race(result: SeasonResult, team_number: str | None) -> dict[str, Any]:
    places = places_by_week(result)
    teams, weeks = list(places), weeks_bowled(result)
    followed = next((index for index, team in enumerate(teams) if str(team.number) == team_number), 0)
    coloured = range(len(teams) if len(teams) <= _COLOURS else _LEADERS_COLOURED)
    picked = dict.fromkeys([followed, *coloured])
    styles = {index: f"series-{number}" for number, index in enumerate(picked, 1)}
    return {
        "weeks": weeks,
        "places": places,
        "followed": teams[followed],
        "chart": race_chart(weeks, list(places.values()), styles),
        "legend": [(styles[index], teams[index], places[teams[index]][-1]) for index in sorted(styles)],
        "rivalries": head_to_head(result, teams[followed]),
        "is_split": result.split,
    }
