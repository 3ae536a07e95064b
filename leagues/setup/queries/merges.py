"""What merging players would do, and what forbids it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.contrib.auth.models import User

from leagues.core.queries.access import managed_leagues, managed_players
from leagues.models import Game, Player, Registration, Season
from leagues.rules.dates import format_date

MOST_MERGED = 10


class Holding(NamedTuple):
    """What one player brings to a merge. `games` are those finished in leagues."""

    player: Player
    registrations: Sequence[Registration]
    games: int


class MergePlan(NamedTuple):
    """What a merge would do.

    `combined` are the seasons that hold more than one of the players, whose results may change.
    """

    obstacles: Sequence[str]
    holdings: Sequence[Holding] = ()
    combined: Sequence[Season] = ()


def plan_merge(players: Sequence[Player], user: User) -> MergePlan:
    if not 2 <= len(set(players)) <= MOST_MERGED:
        return MergePlan([f"Choose from 2 to {MOST_MERGED} bowlers to merge."])
    if managed_players(user).filter(pk__in=[player.pk for player in players]).count() < len(set(players)):
        return MergePlan(["One of these is a guest, is merged already, or is in none of your leagues."])
    registrations = Registration.objects.filter(player__in=players)
    if elsewhere := registrations.exclude(season__league__in=managed_leagues(user)).first():
        return MergePlan([f"{elsewhere} also bowls in a league that you do not run. Ask an administrator."])

    rows = list(registrations.select_related("season__league", "team").order_by("season", "pk"))
    by_season = defaultdict(list)
    for row in rows:
        by_season[row.season].append(row)
    combined = {season: each for season, each in by_season.items() if len(each) > 1}
    obstacles = list(_bowled_together(players))
    if len({player.account_id for player in players} - {None}) > 1:
        obstacles.append("They sign in with different accounts.")
    for season, each in combined.items():
        if season.is_archived:
            obstacles.append(f"Merging would change the results of {season}, which is archived.")
        if len({row.team_id for row in each} - {None}) > 1:
            obstacles.append(f"They are on different teams in {season}. Take one off the roster first.")
    finished = Game.objects.filter(season__isnull=False, total__isnull=False)
    holdings = [
        Holding(
            player,
            [row for row in rows if row.player_id == player.pk],
            finished.filter(player=player).count(),
        )
        for player in players
    ]
    return MergePlan(obstacles, holdings, list(combined))


def _bowled_together(players: Sequence[Player]) -> Iterator[str]:
    games = Game.objects.filter(player__in=players, side__isnull=False)
    places = games.values_list("side__sheet", "player").distinct()
    for sheet, count in Counter(sheet for sheet, _ in places).items():
        if count > 1:
            game = games.filter(side__sheet=sheet)[0]
            where = f"one match of {game.season}" if game.season else "one casual score sheet"
            yield f"They are both in {where}, on {format_date(game.date)}, so they cannot be one person."
            return
