"""The public pages of a season besides its standings: the schedule, a team and a match."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from leagues.core.queries.access import manages
from leagues.core.queries.replays import season_result
from leagues.rules.divisions import division_title
from leagues.rules.facts import TeamFacts
from leagues.rules.season.calendar import calendar_of, week_in_hand
from leagues.rules.season.replay import SeasonResult
from leagues.standings.queries.live import live_matches
from leagues.standings.rules.fixtures import team_nights
from leagues.standings.views.bowlers import bowler_table
from leagues.standings.views.recap_tables import recap_tables
from leagues.web.authorising import get_match, get_season


def schedule(request: HttpRequest, slug: str) -> HttpResponse:
    season = get_season(request, slug)
    result = season_result(season)
    context = {"season": season, "tab": "schedule", "result": result}
    context |= {"lines": calendar_of(result), "current": week_in_hand(result)}
    return render(request, "standings/schedule.html", context)


def team(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    season = get_season(request, slug)
    result = season_result(season)
    facts = team_numbered(result, number)
    line = next(line for line in result.standings() if line.team.id == facts.id)
    bowlers = [
        each
        for each in result.bowlers()
        if each.bowler.team == facts.id or any(night.side.team.id == facts.id for night in each.nights)
    ]
    context = {
        "season": season,
        "tab": "standings",
        "result": result,
        "line": line,
        "division": facts.division and division_title(facts.division),
        "bowlers": bowler_table(season, result, bowlers, result.last_week),
        "unpaired": [
            each
            for each in calendar_of(result)
            if each.waiting and not (facts.withdrawn_week or each.week.playoff)
        ],
        "nights": [(*night, night.opponent) for night in team_nights(result, facts) if night.match],
    }
    return render(request, "standings/team.html", context)


def match(request: HttpRequest, pk: int) -> HttpResponse:
    stored = get_match(request, pk)
    season = stored.week.season
    result = season_result(season)
    scored = result.matches[pk]
    context = {
        "season": season,
        "tab": "schedule",
        "week": result.week_of(pk),
        "result": scored,
        "tables": recap_tables(scored, explained=True, bonuses=result.week_of(pk).bonuses),
        "live": None if scored.finished else live_matches(result).get(pk),
        "sheet_key": stored.sheet.key,
        "can_edit": manages(request.user, season.league) and not season.is_archived,
    }
    return render(request, "standings/match.html", context)


def team_numbered(result: SeasonResult, number: int) -> TeamFacts:
    for facts in result.teams.values():
        if facts.number == number:
            return facts
    raise Http404
