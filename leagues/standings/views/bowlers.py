"""A season's bowlers, and the search for one of them or a team."""

from collections.abc import Sequence
from functools import lru_cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_safe

from leagues.core.queries.replays import season_result
from leagues.models import Season
from leagues.rules.names import one_line
from leagues.rules.points import format_points
from leagues.rules.searching import SEARCH_LENGTH, is_found, search_words
from leagues.rules.season.bowlers import BowlerFigures
from leagues.rules.season.replay import SeasonResult
from leagues.standings.queries.own import own_in
from leagues.standings.rules.team_lines import team_lines
from leagues.standings.views.tables import asked_week, week_to_show
from leagues.web.authorising import get_season
from leagues.web.devices import chosen_bowlers, device_of
from leagues.web.privacy import kept_private


@require_safe
def season_bowlers(request: HttpRequest, slug: str) -> HttpResponse:
    """A search reads names as this visitor is shown them, so that it confirms no surname."""
    season = get_season(request, slug)
    result = season_result(season)
    week = week_to_show(result, asked_week(request))
    typed = one_line(request.GET.get("q", "")[:SEARCH_LENGTH])
    shown = kept_private(request).mask.text
    if words := search_words(typed):
        bowlers = [each for each in result.bowlers(week) if is_found(words, shown(each.bowler.name))]
    else:
        bowlers = [each for each in result.bowlers(week) if each.games or each.bowler.team]
    teams = [team.id for team in result.teams.values() if words and is_found(words, shown(team.name))]
    context = {
        "season": season,
        "tab": "standings",
        "week": week,
        "earlier_week": week if week < result.last_week else None,
        "typed": typed if words else "",
        "is_known": bool(own_in(season, request.user, device_of(request), chosen_bowlers(request)).players),
        "teams": team_lines(result, teams, week),
        "bowlers": bowler_table(season, result, bowlers, week) if bowlers or not words else "",
    }
    return render(request, "standings/season_bowlers.html", context)


def bowler_table(season: Season, result: SeasonResult, bowlers: Sequence[BowlerFigures], week: int) -> str:
    """The bowlers' table, best average first, without the columns that would be all zeros."""

    def text(figure: int | None) -> str:
        return "–" if figure is None else f"{figure:,}"

    handicaps = result.rules_after(week).has_own_handicaps and any(each.next_handicap for each in bowlers)
    points = result.rules_in(week).so_far.has_individual_points and any(each.points for each in bowlers)
    has_games = any(each.games for each in bowlers)
    rows = (
        _row_html(
            slug=season.slug,
            week=str(week),
            name=each.bowler.name,
            player=each.bowler.player,
            team=result.teams[each.bowler.team].name if each.bowler.team else "",
            games=text(each.games) if has_games else "",
            pins=text(each.pins),
            average=text(each.average),
            handicap=text(each.next_handicap) if handicaps else "",
            high_game=text(each.high_game),
            high_series=text(each.high_series),
            points=format_points(each.points) if points else "",
        )
        for each in sorted(bowlers, key=lambda each: (-each.pins / (each.games or 1), each.bowler.name))
    )
    context = {
        "rows": mark_safe("".join(rows)),
        "handicaps": handicaps,
        "points": points,
        "has_games": has_games,
    }
    return render_to_string("standings/bowlers.html", context)


@lru_cache(maxsize=2048)  # A finished game changes one row of 240.
def _row_html(**context: object) -> str:
    return render_to_string("standings/bowler_row.html", context)
