"""Fetch and authorise in one step. What a visitor may not read does not exist for them."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from leagues.core.queries.access import manages, reads
from leagues.models import League, Match, Season
from leagues.web.devices import device_of
from leagues.web.guards import note_the_log
from leagues.web.privacy import keep_private, privacy_for

_View = Callable[..., HttpResponse]


def signed_in(request: HttpRequest) -> User:
    """The account, in a view that is behind `login_required`."""
    return cast(User, request.user)


def authorise(request: HttpRequest, league: League, manage: bool = False) -> None:
    if manage and manages(request.user, league):
        return
    if not reads(request.user, device_of(request), league):
        raise Http404
    if manage:
        raise PermissionDenied("Only this league’s secretaries can do that.")
    if league.is_public:  # Whoever reads a private league is in it.
        keep_private(request, privacy_for(request, league.pk))


def get_league(request: HttpRequest, slug: str, *, manage: bool = False) -> League:
    if manage:
        note_the_log(request)
    league = get_object_or_404(League, slug=slug)
    authorise(request, league, manage)
    return league


def get_season(request: HttpRequest, slug: str, *, manage: bool = False) -> Season:
    if manage:
        note_the_log(request)
    season = get_object_or_404(Season.objects.select_related("league"), slug=slug)
    authorise(request, season.league, manage)
    return season


def secretary_of_season(view: _View) -> _View:
    """Give the view the season in place of its slug, for that league's secretaries only."""

    @login_required
    @wraps(view)
    def authorised(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponse:
        return view(request, get_season(request, slug, manage=True), **arguments)

    return authorised


def get_match(request: HttpRequest, pk: int, *, manage: bool = False) -> Match:
    if manage:
        note_the_log(request)
    match = get_object_or_404(Match.objects.select_related("week__season__league", "sheet"), pk=pk)
    authorise(request, match.week.season.league, manage)
    return match
