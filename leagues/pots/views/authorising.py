"""Who may sell and pay. No reply with amounts in it may be kept by a browser or a proxy."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from leagues.core.queries.access import runs_pots
from leagues.models import Season
from leagues.web.authorising import get_season
from leagues.web.guards import note_the_log

_View = Callable[..., HttpResponse]


def season_run_by(request: HttpRequest, slug: str) -> Season:
    note_the_log(request)
    season = get_season(request, slug)
    if not runs_pots(request.user, season.league):
        raise PermissionDenied("Only those who run this league’s side action can do that.")
    return season


def runner_of_pots(view: _View) -> _View:
    """Give the view the season in place of its slug. One with no side action yet leads to setting it up."""

    @never_cache
    @login_required
    @wraps(view)
    def authorised(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponse:
        season = season_run_by(request, slug)
        return view(request, season, **arguments) if season.pot_currency else redirect("pot_setup", slug)

    return authorised
