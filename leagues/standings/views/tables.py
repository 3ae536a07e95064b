"""The standings as of any week, and how they would stand if the night ended now."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe

from leagues.core.queries.caches import Cache
from leagues.core.queries.replays import season_result
from leagues.core.queries.revisions import version_of
from leagues.models import Match, Season
from leagues.rules.playoffs.places import champions
from leagues.rules.points import format_points
from leagues.rules.season.bowlers import BowlerFigures
from leagues.rules.season.clinch import Outlook
from leagues.rules.season.replay import SeasonResult
from leagues.standings.queries.live import live_standings
from leagues.web.authorising import get_season


class _Tables(NamedTuple):
    """The page's parts as HTML, and the ids of the matches whose balls could move the provisional table."""

    heading: str
    teams: str
    bowlers: str
    in_play: list[int]


_tables_cache = Cache[_Tables]()
_provisional_cache = Cache[str]()


def asked_week(request: HttpRequest) -> int | None:
    text = request.GET.get("week", "")
    return int(text) if text.isdecimal() and len(text) <= 2 else None


def week_to_show(result: SeasonResult, asked: int | None) -> int:
    return asked if asked and asked in result.weeks and asked < result.last_week else result.last_week


def standings(request: HttpRequest, slug: str) -> HttpResponse:
    season = get_season(request, slug)
    asked = asked_week(request)
    tables = _tables_cache.get((season.pk, asked), version_of(season), lambda: _tables(season, asked))
    context = {"season": season, "tab": "standings", "tables": tables}
    return render(
        request, "standings/standings.html", context | {"live": _provisional(season, tables.in_play)}
    )


def _tables(season: Season, asked: int | None) -> _Tables:
    result = season_result(season)
    week = week_to_show(result, asked)
    context = {
        "season": season,
        "result": result,
        "week": week,
        "shown": result.weeks.get(week),
        "weeks": [each for each in result.weeks.values() if each.number <= result.last_week],
        "next_week": result.next_week(),
        "rules": result.ranking_rules(week),
        "year": result.standings(week),
        "segment_lines": result.standings(week, segment=True) if result.shows_segment(week) else None,
        "segment_number": result.segment_of(week),
    }
    if week == result.last_week:
        context |= _marks(result)
    in_play = [
        match.facts.id
        for match in result.matches.values()
        if not (match.is_over or match.postponed)
        and match.rules.terms.in_standings
        and any(side.facts.games for side in match.sides)
    ]
    bowlers = [each for each in result.bowlers(week) if each.games or each.bowler.team]
    return _Tables(
        render_to_string("standings/heading.html", context),
        render_to_string("standings/teams.html", context),
        bowler_table(season, result, bowlers, week),
        in_play if week == result.last_week else [],
    )


def _marks(result: SeasonResult) -> dict[str, object]:
    outlook = Outlook(result)
    year, segment = outlook.marks(segment=False), outlook.marks(segment=True)
    return {
        "marks": year,
        "segment_marks": segment,
        "is_run_in": outlook.is_run_in,
        "champions": champions(result),
    }


def _provisional(season: Season, in_play: list[int]) -> str:
    if not in_play:
        return ""

    def make() -> str:
        result = season_result(season)
        live = live_standings(result)
        if live is None:
            return ""
        context = {"season": season, "rules": live.rules, "year": live.year, "segment_lines": live.segment}
        return render_to_string("standings/provisional.html", context)

    # A ball leaves the season's revision alone, but not its sheet's.
    sheets = sorted(Match.objects.filter(pk__in=in_play).values_list("sheet__revision", flat=True))
    return _provisional_cache.get(season.pk, (version_of(season), *sheets), make)


def bowler_table(season: Season, result: SeasonResult, bowlers: Iterable[BowlerFigures], week: int) -> str:
    """The bowlers' table, best average first."""

    def text(figure: int | None) -> str:
        return "–" if figure is None else f"{figure:,}"

    rules = result.rules_in(week).so_far
    handicaps = result.rules_after(week).has_own_handicaps
    rows = (
        _row_html(
            slug=season.slug,
            week=str(week),
            name=each.bowler.name,
            player=each.bowler.player,
            team=result.teams[each.bowler.team].name if each.bowler.team else "",
            games=text(each.games),
            pins=text(each.pins),
            average=text(each.average),
            handicap=text(each.next_handicap) if handicaps else "",
            high_game=text(each.high_game),
            high_series=text(each.high_series),
            points=format_points(each.points) if rules.has_individual_points else "",
        )
        for each in sorted(bowlers, key=lambda each: (-each.pins / (each.games or 1), each.bowler.name))
    )
    context = {
        "rows": mark_safe("".join(rows)),
        "handicaps": handicaps,
        "points": rules.has_individual_points,
    }
    return render_to_string("standings/bowlers.html", context)


@lru_cache(maxsize=2048)  # A finished game changes one row of 240.
def _row_html(**context: object) -> str:
    return render_to_string("standings/bowler_row.html", context)
