"""Who may see some of a season's money. No reply about it may be kept by a browser or a proxy."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from leagues.core.queries.access import Viewer
from leagues.models import League, Season
from leagues.web.authorising import get_season
from leagues.web.guards import note_the_log

_View = Callable[..., HttpResponse]


class Keepers(NamedTuple):
    """Those who keep one fund. A season has that fund once it has a currency for it."""

    includes: Callable[[Viewer, League], bool]
    refusal: str
    currency_of: Callable[[Season], str]
    route_to_start: str

    def season(self, request: HttpRequest, slug: str) -> Season:
        note_the_log(request)
        season = get_season(request, slug)
        if not self.includes(request.user, season.league):
            raise PermissionDenied(self.refusal)
        return season

    def only(self, view: _View) -> _View:
        """Give the view the season in place of its slug. One without the fund leads to starting it."""

        @never_cache
        @login_required
        @wraps(view)
        def authorised(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponse:
            season = self.season(request, slug)
            if not self.currency_of(season):
                return redirect(self.route_to_start, slug)
            return view(request, season, **arguments)

        return authorised
