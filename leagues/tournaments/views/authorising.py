"""Fetch and authorise in one step. A tournament that a visitor may not read does not exist for them."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache

from leagues.core.queries.access import directs, member_tournaments
from leagues.core.queries.privacy import tournament_privacy
from leagues.models import Tournament
from leagues.web.devices import device_of
from leagues.web.guards import note_the_log
from leagues.web.privacy import keep_private

_View = Callable[..., Any]


def get_tournament(request: HttpRequest, slug: str) -> Tournament:
    """For a reader. Outsiders get private bowlers' names shortened."""
    tournament = get_object_or_404(Tournament, slug=slug)
    if not member_tournaments(request.user, device_of(request)).contains(tournament):
        if not tournament.is_public:
            raise Http404
        keep_private(request, tournament_privacy(tournament.pk))
    return tournament


def director_of(view: _View) -> _View:
    """Give the view the tournament in place of its slug, for its directors only."""

    @never_cache
    @login_required
    @wraps(view)
    def authorised(request: HttpRequest, slug: str, **arguments: Any) -> Any:
        note_the_log(request)
        tournament = get_tournament(request, slug)
        if not directs(request.user, tournament):
            raise PermissionDenied("Only this tournament’s directors can do that.")
        return view(request, tournament, **arguments)

    return authorised
