"""For the home page: where some bowlers stand in each league that they bowl in now."""

import datetime
from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Q, QuerySet

from leagues.core.queries.replays import season_result
from leagues.models import League, Player, Registration, Season
from leagues.rules.divisions import division_title
from leagues.rules.season.replay import SeasonResult
from leagues.standings.rules.fixtures import BowlerOutlook, outlook


class LeagueOutlook(NamedTuple):
    player: Player
    season: Season
    result: SeasonResult
    outlook: BowlerOutlook

    @property
    def start(self) -> datetime.time | None:
        return self.outlook.next.start(self.season.start_time) if self.outlook.next else None

    @property
    def among(self) -> str:
        team = self.outlook.team
        return (
            f"in {division_title(team.division)}"
            if team and team.division
            else f"of {len(self.result.teams)}"
        )


def kept_players(chosen: Collection[int]) -> list[int]:
    """These players' ids, with each that has been merged since replaced by the one that was kept."""
    rows = Player.objects.filter(pk__in=chosen).order_by("pk").values_list("pk", "merged_into")
    return list(dict.fromkeys(kept or pk for pk, kept in rows))


def outlooks(players: Collection[int], account: int | None, leagues: QuerySet[League]) -> list[LeagueOutlook]:
    """Those of these players and of the account's own, the soonest night first.

    Of one league's seasons, it takes the one whose night comes first, or else the newest.
    """
    if not (players or account):
        return []
    registrations = Registration.objects.filter(
        Q(player__in=players) | Q(player__account=account or 0),
        season__league__in=leagues,
        season__is_archived=False,
    )
    found = []
    for each in registrations.select_related("player", "season__league").order_by("-season"):
        result = season_result(each.season)
        found.append(LeagueOutlook(each.player, each.season, result, outlook(result, each.player_id)))
    found.sort(key=lambda each: (0, each.outlook.next.date) if each.outlook.next else (1,))
    chosen: dict[tuple[int, int], LeagueOutlook] = {}
    for one in found:
        chosen.setdefault((one.player.pk, one.season.league_id), one)
    return list(chosen.values())
