"""The players whom a director may be offered or may change, and their league averages."""

from collections import Counter, defaultdict
from collections.abc import Collection
from functools import partial

from django.db.models import Q, QuerySet

from leagues.core.queries.access import (
    Viewer,
    directed_tournaments,
    member_leagues,
    readable_leagues,
)
from leagues.core.queries.next_season import earliest_first
from leagues.core.queries.replays import season_result
from leagues.models import Entrant, Player, Registration, Season, Tournament
from leagues.models.players import IS_PRIVATE
from leagues.tournaments.rules.league_averages import SEASONS_LOOKED_AT, LeagueAverage, offered
from leagues.tournaments.rules.recognising import KnownBowler, Reach


def reach_of(user: Viewer, device: str, tournament: Tournament | None = None) -> Reach:
    """The bowlers of the tournaments that they direct, and those whom they may see in a league."""
    active = {"player__is_archived": False, "player__merged_into": None}
    directed = Entrant.objects.filter(tournament__in=directed_tournaments(user), **active)
    registered = _readable(user, device).filter(**active).order_by("season")
    known = {
        player: KnownBowler(player, name, where)
        for rows, source in ((directed, "tournament__name"), (registered, "season__league__name"))
        for player, name, where in rows.values_list("player", "player__name", source)
    }
    if tournament:
        for player, name, average in tournament.entrants.values_list("player", "player__name", "average"):
            known[player] = KnownBowler(player, name, "already in this tournament", True, average)
    return Reach(list(known.values()), partial(league_averages, user, device))


def league_averages(user: Viewer, device: str, players: Collection[int]) -> dict[int, LeagueAverage]:
    """By player, the one to offer."""
    in_season = defaultdict(list)
    for season_id, player in (
        _readable(user, device).filter(player__in=players).values_list("season", "player")
    ):
        in_season[season_id].append(player)
    seasons = earliest_first(Season.objects.filter(pk__in=in_season).select_related("league"))
    found, looked_at = defaultdict(list), Counter[tuple[int, int]]()
    for season in reversed(list(seasons)):
        wanted = [
            each for each in in_season[season.pk] if looked_at[season.league_id, each] < SEASONS_LOOKED_AT
        ]
        if not wanted:
            continue
        result = season_result(season)
        for player in result.registrations.keys() & wanted:
            figures = result.bowler(player, result.final_week)
            if figures.average is not None:
                looked_at[season.league_id, player] += 1
                found[player].append(
                    LeagueAverage(figures.average, figures.games, season.league.name, season.name)
                )
    return {player: offered(own) for player, own in found.items()}


def _readable(user: Viewer, device: str) -> QuerySet[Registration]:
    """As `leagues_showing` has it: a private bowler shows only to those in their league."""
    is_open = ~Q(player__in=Player.objects.filter(IS_PRIVATE))
    return Registration.objects.filter(
        Q(season__league__in=member_leagues(user, device))
        | Q(season__league__in=readable_leagues(user, device)) & is_open
    )
