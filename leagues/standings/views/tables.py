"""The standings as of any week, and how they would stand if the night ended now."""

from collections.abc import Collection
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
from leagues.rules.season.clinch import Outlook
from leagues.rules.season.replay import SeasonResult
from leagues.standings.queries.live import live_standings
from leagues.standings.queries.own import Own, own_in
from leagues.standings.rules.team_lines import team_lines
from leagues.web.authorising import get_season
from leagues.web.devices import chosen_bowlers, device_of


class _Tables(NamedTuple):
    """The page's parts as HTML, and the ids of the matches whose balls could move the provisional table."""

    heading: str
    teams: str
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
    own = own_in(season, request.user, device_of(request), chosen_bowlers(request))
    context = {
        "season": season,
        "tab": "standings",
        "tables": tables,
        "live": _lit(_provisional(season, tables.in_play), own.teams),
        "teams": _lit(tables.teams, own.teams),
    }
    return render(request, "standings/standings.html", context | _lead(season, own, asked))


def _lead(season: Season, own: Own, asked: int | None) -> dict[str, object]:
    """The visitor's own teams and bowlers, which stay out of the HTML that every reader shares."""
    if not (own.teams or own.players):
        return {}
    result = season_result(season)
    week = week_to_show(result, asked)
    bowlers = [result.bowler(player, week) for player in own.players if player in result.registrations]
    return {"own_teams": team_lines(result, own.teams, week), "own_bowlers": bowlers}


def _lit(html: str, teams: Collection[int]) -> str:
    """A copy of shared tables, with these teams' rows lit."""
    for team in teams:
        html = html.replace(f'<tr data-team="{team}">', '<tr class="own">')
    return mark_safe(html)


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
        "segment_name": result.segment_name(result.segment_of(week)),
        "earlier_week": week if week < result.last_week else None,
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
    return _Tables(
        render_to_string("standings/heading.html", context),
        render_to_string("standings/teams.html", context),
        in_play if week == result.last_week else [],
    )


def _marks(result: SeasonResult) -> dict[str, object]:
    outlook = Outlook(result)
    year, segment = outlook.marks(segment=False), outlook.marks(segment=True)
    return {
        "marks": year,
        "segment_marks": segment,
        "all_marks": {team: [*segment.get(team, ()), *year.get(team, ())] for team in segment | year},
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
        name = result.segment_name(result.segment_of())
        return render_to_string("standings/provisional.html", context | {"segment_name": name})

    # A ball leaves the season's revision alone, but not its sheet's.
    sheets = sorted(Match.objects.filter(pk__in=in_play).values_list("sheet__revision", flat=True))
    return _provisional_cache.get(season.pk, (version_of(season), *sheets), make)
