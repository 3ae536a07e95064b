"""Which of a season's bowlers and teams are the visitor's. That only orders a page, and gives no rights."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Q

from leagues.core.queries.access import Viewer, captained_teams, own_players
from leagues.models import Season


class Own(NamedTuple):
    """Ids. `teams` are those of the `players`, and those whose links were opened."""

    players: Collection[int] = ()
    teams: Collection[int] = ()


def own_in(season: Season, user: Viewer, device: str, chosen: Collection[int]) -> Own:
    """`chosen` are the players picked as "This is me". A stranger costs no query."""
    theirs = Q(player__in=chosen) | Q(player__duplicates__in=chosen) if chosen else Q()
    if device or user.is_authenticated:
        theirs |= Q(player__in=own_players(user, device, season.league))
    if not theirs:
        return Own()
    team_of = dict(season.registrations.filter(theirs).values_list("player", "team"))
    linked = captained_teams(device).filter(season=season).values_list("pk", flat=True) if device else ()
    return Own(team_of.keys(), {team for team in (*team_of.values(), *linked) if team})
