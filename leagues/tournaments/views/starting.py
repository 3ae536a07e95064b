"""The list of tournaments, and starting one."""

from itertools import groupby

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from leagues.core.queries.access import readable_tournaments
from leagues.setup.views.leagues import check_may_create
from leagues.tournaments.queries.set_up import coming_first, usual_settings
from leagues.web.authorising import signed_in
from leagues.web.devices import device_of
from leagues.web.guards import actor_of
from leagues.web.submissions import posted, refusal_on

_PAGE_SIZE = 40


@require_safe
def tournament_list(request: HttpRequest) -> HttpResponse:
    readable = readable_tournaments(request.user, device_of(request))
    page = Paginator(coming_first(readable), _PAGE_SIZE).get_page(request.GET.get("page"))
    by_time = groupby(page, lambda each: "Coming up" if each.is_coming else "Earlier")
    context = {"page": page, "groups": [(heading, list(own)) for heading, own in by_time]}
    return render(request, "tournaments/list.html", context)


@login_required
def tournament_create(request: HttpRequest) -> HttpResponse:
    check_may_create(request, "start a tournament")
