"""Side action as any reader may follow it: on a page, and on a TV. It has no amounts."""

import hashlib
from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from leagues.core.queries.access import own_players, runs_pots
from leagues.core.queries.caches import Cache
from leagues.core.queries.pots import night_of_pots, pots_version
from leagues.core.queries.privacy import privacy_of
from leagues.core.queries.replays import season_result
from leagues.models import Competition
from leagues.pots.printout import parts_of
from leagues.pots.queries import pots_on_offer, weeks_with_entries
from leagues.pots.rules.board import Board, board_of
from leagues.pots.rules.prospects import prospects_of
from leagues.pots.services.hosts import Host
from leagues.pots.services.league_night import LeagueNight
from leagues.pots.views.pages import Pages, night_pages, season_context
from leagues.rules.season.calendar import tonights_week
from leagues.standings.queries.own import own_in
from leagues.web.authorising import get_season
from leagues.web.devices import chosen_bowlers, device_of
from leagues.web.privacy import keep_private

_BRACKETS_ON_A_PAGE = 12
_LEADING_ROWS = 8

_drawn = Cache[str](8_000_000, weight=len)


class _Asked(NamedTuple):
    """Which part of a night a reader wants. With no pot or bowler, it is the top of every pot."""

    pot: str = ""
    bowler: int | None = None
    page: int = 1

    @property
    def query(self) -> dict[str, str]:
        return {name: str(value) for name, value in (("pot", self.pot), ("bowler", self.bowler)) if value}


@require_safe
def tonight(request: HttpRequest, slug: str) -> HttpResponse:
    season = get_season(request, slug)
    is_runner = not season.is_archived and runs_pots(request.user, season.league)
    result = season_result(season)
    if is_runner and not (season.pot_currency and result.weeks):
        return redirect("pot_setup", slug)
    if not result.weeks:
        return render(request, "pots/night.html", season_context(season))
    week, sold = tonights_week(result), weeks_with_entries(season)
    if not is_runner:
        return redirect("pot_night", slug, week if week in sold else max(sold, default=week))
    if week not in sold and result.weeks[week].is_complete and (coming := result.next_week()):
        week = coming.number
    night = night_of_pots(season, week)
    if week in sold:
        is_selling = any(pot.facts.is_selling for pot in night.pots if pot.stakes)
        return redirect("pot_sell" if is_selling else "pot_night", slug, week)
    return redirect("pot_sell", slug, week) if pots_on_offer(season, night) else redirect("pot_setup", slug)


@require_safe
@never_cache
def night_page(request: HttpRequest, slug: str, week: int) -> HttpResponse:
    season = get_season(request, slug)
    host = LeagueNight(season, week)

    def for_reader(entrants: Collection[int]) -> dict[str, Any]:
        own = own_in(season, request.user, device_of(request), chosen_bowlers(request)).players
        # Anyone can say "This is me", so that is not enough to see money.
        proven = own_players(request.user, device_of(request), season.league) if own else []
        return {
            "week": host.night.week,
            "own": own,
            "with_money": [each.pk for each in proven if each.pk in entrants],
            "nights": [host.night.season.weeks[each] for each in weeks_with_entries(season) if each != week],
        }

    return results_page(request, host, lambda: night_pages(season, week), for_reader)


def results_page(
    request: HttpRequest,
    host: Host,
    pages_of: Callable[[], Pages],
    for_reader: Callable[[Collection[int]], Mapping[str, Any]],
) -> HttpResponse:
    """`for_reader` takes the entrants and gives more context, with the reader's `own` players.

    A poll needs neither that nor the pages, so they are made only when they are called for.
    """
    version = version_shown(host.competition)
    if request.GET.get("seen") == version:
        return HttpResponse(status=204)
    board = board_of(host)
    asked, address = _asked(request, board), request.path
    results = _drawn.get((address, asked), version, lambda: _results(host, board, asked, address, version))
    if "seen" in request.GET:
        return HttpResponse(results)
    more = for_reader(board.entrants)
    context = {
        **more,
        "page": "results",
        "host": host,
        "results": results,
        "asked": asked,
        "pdf_parts": parts_of(board),
        "entrants": board.entrants,
        "own": {player: entrant for player, entrant in board.entrants.items() if player in more["own"]},
    }
    return pages_of().render(request, "pots/night.html", context)


@require_safe
@never_cache
def tv(request: HttpRequest, slug: str, week: int) -> HttpResponse:
    season = get_season(request, slug)
    keep_private(request, privacy_of(season.league_id))  # Whoever turned it on, the whole centre sees it.
    return tv_page(request, LeagueNight(season, week), lambda: season.league.name)


def tv_page(request: HttpRequest, host: Host, title: Callable[[], str]) -> HttpResponse:
    version = version_shown(host.competition)
    # A TV that has several screens asks for the next by number. It gets that, whatever it has seen.
    if request.GET.get("seen") == version and "page" not in request.GET:
        return HttpResponse(status=204)
    page, address = asked_number(request, "page") or 1, request.path
    screen = _drawn.get((address, page), version, lambda: _screen(host, title(), page, address, version))
    if "seen" in request.GET:
        return HttpResponse(screen)
    return render(request, "pots/tv.html", {"competition": host.competition, "screen": screen})


def version_shown(competition: Competition) -> str:
    return hashlib.sha256(repr(pots_version(competition)).encode()).hexdigest()[:16]


def asked_number(request: HttpRequest, name: str) -> int | None:
    text = request.GET.get(name, "")
    return int(text) if text.isdecimal() and len(text) <= 18 else None


def _asked(request: HttpRequest, board: Board) -> _Asked:
    """A pot or bowler that the night lacks, as after a sale is taken back, gives the whole night."""
    key, bowler, page = (
        request.GET.get("pot", ""),
        asked_number(request, "bowler"),
        asked_number(request, "page") or 1,
    )
    if bowler in board.entrants:
        return _Asked(bowler=bowler, page=page)
    return _Asked(key if board.only(key).pots else "", page=page)


def _results(host: Host, whole: Board, asked: _Asked, address: str, version: str) -> str:
    board = whole.only(asked.pot, asked.bowler)
    paginator = Paginator(board.brackets(asked.bowler), _BRACKETS_ON_A_PAGE)
    page = paginator.get_page(asked.page)
    panels = board.panels() if page.number == 1 else []
    if asked.bowler:
        panels = [panel.only(asked.bowler) for panel in panels]
    elif not asked.pot:
        panels = [panel.part(slice(_LEADING_ROWS)) for panel in panels]
    query = urlencode(asked.query)
    context = {
        "address": address,
        "asked": asked,
        "page_link": f"{address}?{query}{'&' if query else ''}page=",
        "version": version,
        "is_live": whole.is_waiting or not whole.pots,
        "title": host.title,
        "bowler": board.entrants[asked.bowler].name if asked.bowler else "",
        "prospects": prospects_of(host, asked.bowler) if asked.bowler and panels else [],
        "panels": panels,
        "brackets": page,
        "trees": board.trees(list(page)),
        "how_waiting_ends": host.how_waiting_ends,
    }
    return render_to_string("pots/results.html", context)


def _screen(host: Host, title: str, page: int, address: str, version: str) -> str:
    board = board_of(host)
    screens = board.screens()
    number = page if page <= len(screens) else 1
    context = {
        "title": title,
        "occasion": host.title,
        "address": address,
        "version": version,
        "number": number,
        "screens": len(screens),
        "following": number % len(screens) + 1,
        "panels": screens[number - 1].panels,
        "trees": board.trees(screens[number - 1].brackets),
    }
    return render_to_string("pots/screen.html", context)
