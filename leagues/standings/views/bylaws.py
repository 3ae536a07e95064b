"""A league's rules in words, and its awards."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from leagues.core.queries.replays import season_result
from leagues.rules.season.awards import award_lists
from leagues.standings.rules.bylaw_sentences import rules_in_words
from leagues.web.authorising import get_season


@require_safe
def our_rules(request: HttpRequest, slug: str) -> HttpResponse:
    season = get_season(request, slug)
    parts = rules_in_words(season_result(season), season.award_minimum_games)
    return render(request, "standings/our_rules.html", {"season": season, "tab": "standings", "parts": parts})


@require_safe
def awards(request: HttpRequest, slug: str) -> HttpResponse:
    season = get_season(request, slug)
    result = season_result(season)
    lists = [
        (each, *([(entry, each.figure(entry)) for entry in own] for own in (each.winners, each.left_off)))
        for each in award_lists(result, season.award_minimum_games)
    ]
    context = {"season": season, "tab": "stats", "result": result, "lists": lists}
    return render(request, "standings/awards.html", context)
