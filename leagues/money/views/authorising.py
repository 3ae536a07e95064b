"""Who may see the books. No reply about them may be kept by a browser or a proxy."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from leagues.core.queries.access import keeps_books
from leagues.models import Season
from leagues.web.authorising import get_season
from leagues.web.guards import note_the_log

_View = Callable[..., HttpResponse]


def kept_season(request: HttpRequest, slug: str) -> Season:
    note_the_log(request)
    season = get_season(request, slug)
    if not keeps_books(request.user, season.league):
        raise PermissionDenied("Only this league’s treasurers and secretaries can see its books.")
    return season


def keeper_of_books(view: _View) -> _View:
    """Give the view the season in place of its slug. One that has no books yet leads to setting the fees."""

    @never_cache
    @login_required
    @wraps(view)
    def authorised(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponse:
        season = kept_season(request, slug)
        return view(request, season, **arguments) if season.currency else redirect("fees", slug)

    return authorised
