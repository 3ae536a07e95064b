"""Which of a season's bowlers and teams are the visitor's. That only orders a page, and gives no rights."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Q

from leagues.core.queries.access import Viewer
from leagues.models import Grant, Link, Season


class Own(NamedTuple):
    """Ids. `teams` are those of the `players`, and any whose links were opened, in whatever season."""

    players: Collection[int] = ()
    teams: Collection[int] = ()


def own_in(season: Season, user: Viewer, device: str, chosen: Collection[int]) -> Own:
    """`chosen` are the players picked as "This is me".

    The standings ask on every visit, so this makes do with two plain queries, and with none for a stranger.
    """
    players, teams = set(chosen), set()
    if device:
        grants = Grant.objects.filter(device=device, link__kind__in=[Link.Kind.TEAM, Link.Kind.BOWLER])
        for player, team in grants.values_list("link__player", "link__team"):
            if team:
                teams.add(team)
            else:
                players.add(player)
    theirs = Q(player__in=players) | Q(player__duplicates__in=players) if players else Q()
    if user.is_authenticated:
        theirs |= Q(player__account=user.pk)
    team_of = dict(season.registrations.filter(theirs).values_list("player", "team")) if theirs else {}
    return Own(team_of.keys(), {team for team in (*team_of.values(), *teams) if team})
