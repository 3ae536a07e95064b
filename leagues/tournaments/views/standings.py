"""What bowlers and spectators follow: a tournament's home, each event's standings, and the TV."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from leagues.core.queries.privacy import tournament_privacy
from leagues.models import Tournament
from leagues.pots.views.live import asked_number, version_shown
from leagues.rules.searching import SEARCH_LENGTH
from leagues.tournaments.queries.results import currency_of, result_of
from leagues.tournaments.queries.standings import baker_games, live_sheets, standings_of
from leagues.tournaments.rules.finding import bowlers_found, showings_of
from leagues.tournaments.rules.results import TournamentResult
from leagues.tournaments.rules.screens import screens_of
from leagues.tournaments.rules.standings import Part, Standings
from leagues.tournaments.rules.tables import in_pages
from leagues.tournaments.views.authorising import get_tournament
from leagues.web.privacy import keep_private, kept_private

_ROWS_ON_A_PAGE = 100
_MOST_FOUND = 10


class _Now(NamedTuple):
    tournament: Tournament
    version: str
    result: TournamentResult
    every: Sequence[Standings]

    @property
    def context(self) -> dict[str, Any]:
        return self._asdict() | {"currency": currency_of(self.tournament), "tab": "standings"}

    def of_event(self, key: str | None) -> Standings:
        """With no key, all-events."""
        for standings in self.every:
            if key == (standings.event.key if standings.event else None):
                return standings
        raise Http404


def _live(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """A poll that has seen this version gets a 204, unless it is a TV that asks for its next screen."""

    @require_safe
    @never_cache
    @wraps(view)
    def polled(request: HttpRequest, slug: str, **arguments: str) -> HttpResponse:
        tournament = get_tournament(request, slug)
        version = version_shown(tournament)
        if request.GET.get("seen") == version and "screen" not in request.GET:
            return HttpResponse(status=204)
        result = result_of(tournament)
        return view(request, _Now(tournament, version, result, standings_of(tournament, result)), **arguments)

    return polled


@_live
def home(request: HttpRequest, now: _Now) -> HttpResponse:
    if len(now.every) == 1:
        return _standings_page(request, now, now.every[0])
    return render(request, "tournaments/home.html", now.context | _search(request, now))


@_live
def standings(request: HttpRequest, now: _Now, key: str | None = None) -> HttpResponse:
    return _standings_page(request, now, now.of_event(key))


@_live
def tv(request: HttpRequest, now: _Now) -> HttpResponse:
    # Whoever turned it on, the whole centre sees it.
    keep_private(request, tournament_privacy(now.tournament.pk))
    key = request.GET.get("event")
    screens = screens_of([now.of_event(key)] if key else now.every)
    asked = asked_number(request, "screen") or 1
    number = asked if asked <= len(screens) else 1
    following = {"event": key, "screen": number % len(screens) + 1 if screens[1:] else None}
    context = {
        "screen": screens[number - 1] if screens else None,
        "number": number,
        "screens": len(screens),
        "poll": _query(following | {"seen": now.version}),
        "is_tv": True,
    }
    return render(request, "tournaments/tv.html", now.context | context)


def _search(request: HttpRequest, now: _Now) -> dict[str, Any]:
    typed = request.GET.get("q", "")[:SEARCH_LENGTH].strip()
    bowlers = bowlers_found(now.result.facts, typed, kept_private(request).mask.text)
    found = [(bowler, showings_of(bowler.player, now.every)) for bowler in bowlers[:_MOST_FOUND]]
    return {
        "typed": typed,
        "found": found,
        "more_found": len(bowlers) - len(found),
        "found_sheets": live_sheets(showing.row for _, showings in found for showing in showings),
    }


def _standings_page(request: HttpRequest, now: _Now, standings: Standings) -> HttpResponse:
    """Unless a stage is asked for, it follows the latest. With a bowler, it opens at their page."""
    stage, division, bowler = (asked_number(request, name) for name in ("stage", "division", "bowler"))
    if stage is not None and stage >= len(standings.stages):
        stage = None
    if division and division > len(standings.divisions):
        division = None
    divisions = standings.divisions[division - 1 : division] if division else standings.divisions
    parts = [
        each.parts[-1 if stage is None else stage] for each in divisions if (stage or 0) < len(each.parts)
    ]
    pages = [
        [_only(parts[at], rows) for at, rows in page.items()]
        for page in in_pages([len(part.table.rows) for part in parts], _ROWS_ON_A_PAGE)
    ]
    theirs = (
        number
        for number, page in enumerate(pages, 1)
        if any(bowler in row.players for part in page for row in part.table.rows)
    )
    page = Paginator(pages, 1).get_page(asked_number(request, "page") or next(theirs, 1))
    rows = [row for part in page[0] for row in part.table.rows]
    asked = {"stage": stage, "division": division, "bowler": bowler}
    context = asked | {
        "standings": standings,
        "parts": page[0],
        "page": page,
        "shown_stage": len(standings.stages) - 1 if stage is None else stage,
        "page_link": f"?{_query(asked)}&".replace("?&", "?"),
        "poll": _query(asked | {"page": asked_number(request, "page"), "seen": now.version}),
        "first_lit": next((row for row in rows if bowler in row.players), None),
        "sheets": live_sheets(rows),
        "baker_games": baker_games(rows),
    }
    return render(request, "tournaments/standings.html", now.context | _search(request, now) | context)


def _only(part: Part, rows: slice) -> Part:
    return part._replace(table=part.table._replace(rows=part.table.rows[rows]))


def _query(values: dict[str, Any]) -> str:
    return urlencode({name: value for name, value in values.items() if value is not None})
