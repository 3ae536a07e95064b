"""Only the holder of a team's link sees these pages, and only for that team's own matches."""

from dataclasses import replace

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from leagues.captains.queries import Captain
from leagues.core.queries.access import captained_teams
from leagues.core.services.actors import Actor
from leagues.lanes.queries.sheets import find_sheet
from leagues.models import Team
from leagues.web.devices import device_of
from leagues.web.guards import actor_of

_LONGEST_ACTOR = 150


def get_team(request: HttpRequest, pk: int) -> Team:
    return get_object_or_404(captained_teams(device_of(request)).select_related("season__league"), pk=pk)


def get_captain(request: HttpRequest, key: str, team_id: int) -> Captain:
    team = get_team(request, team_id)
    if not team.sides.filter(sheet__key=key).exists():
        raise Http404
    return Captain(team, find_sheet(key))


def captain_as_actor(request: HttpRequest, captain: Captain) -> Actor:
    actor = actor_of(request)
    return replace(actor, name=f"Captain of {captain.team} ({actor.name})"[:_LONGEST_ACTOR])
