"""For the home page: where some bowlers stand in each league that they bowl in now."""

import datetime
from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Q, QuerySet

from leagues.core.queries.current_season import current_seasons
from leagues.core.queries.replays import season_result
from leagues.models import League, Player, Registration, Season
from leagues.rules.season.replay import SeasonResult
from leagues.standings.rules.fixtures import BowlerOutlook, outlook
from leagues.standings.rules.team_lines import among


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
        return among(self.result, self.outlook.team)

    @property
    def table(self) -> str:
        """Which table the team's place is in, once there are two."""
        segment = self.result.segment_of(self.result.last_week)
        return self.result.segment_name(segment) if segment > 1 else ""


def kept_players(chosen: Collection[int]) -> list[int]:
    """These players' ids, with each that has been merged since replaced by the one that was kept."""
    rows = Player.objects.filter(pk__in=chosen).order_by("pk").values_list("pk", "merged_into")
    return list(dict.fromkeys(kept or pk for pk, kept in rows))


def outlooks(players: Collection[int], account: int | None, leagues: QuerySet[League]) -> list[LeagueOutlook]:
    """Those of these players and of the account's own, the soonest night first.

    Of one league's seasons, it takes the current one, until that is over and another has a night to come.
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
    current = current_seasons(each.season.league for each in found).values()

    def claim(each: LeagueOutlook) -> tuple[bool, datetime.date, bool]:
        is_current = each.season.pk in current
        is_running = any(week.date >= each.result.facts.today for week in each.result.weeks.values())
        return not (is_current and is_running), _soonest(each), not is_current

    chosen: dict[tuple[int, int], LeagueOutlook] = {}
    for one in sorted(found, key=claim):
        chosen.setdefault((one.player.pk, one.season.league_id), one)
    return sorted(chosen.values(), key=_soonest)


def _soonest(each: LeagueOutlook) -> datetime.date:
    return each.outlook.next.date if each.outlook.next else datetime.date.max
