"""This is me: a device remembers whose night its home page leads with. It grants no rights."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from leagues.core.queries.access import leagues_showing
from leagues.models import Player
from leagues.standings.queries.outlooks import kept_players
from leagues.web.devices import choose_bowlers, chosen_bowlers, device_of


@require_POST
def this_is_me(request: HttpRequest, pk: int) -> HttpResponse:
    player = get_object_or_404(Player, pk=pk, is_guest=False)
    leagues = leagues_showing(player, request.user, device_of(request))
    if not player.registrations.filter(season__league__in=leagues).exists():
        raise Http404
    others = [other for other in kept_players(chosen_bowlers(request)) if other != pk]
    is_forgotten = "forget" in request.POST
    told = "no longer leads with {}." if is_forgotten else "now leads with {}, on this device."
    messages.success(request, f"The home page {told.format(player)}")
    response = redirect("home")
    choose_bowlers(response, others if is_forgotten else [*others, pk])
    return response
