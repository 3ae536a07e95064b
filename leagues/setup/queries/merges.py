"""What merging players would do, and what forbids it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from django.contrib.auth.models import User

from leagues.core.queries.access import directs, managed_leagues, managed_players
from leagues.models import Entrant, Game, Player, Registration, Season, Tournament
from leagues.rules.points import ZERO
from leagues.rules.settings import MAX_CARRIED_GAMES
from leagues.rules.wording.dates import format_date
from leagues.rules.wording.phrases import counted

MOST_MERGED = 10


class Holding(NamedTuple):
    """What one player brings to a merge. `games` are those finished in leagues."""

    player: Player
    registrations: Sequence[Registration]
    games: int
    entrants: Sequence[Entrant] = ()


class Carried(NamedTuple):
    pins: int
    games: int

    def __str__(self) -> str:
        return f"{self.pins:,} pins in {counted(self.games, 'game')}"


class Overlap(NamedTuple):
    """A season that holds more than one of the players, whose results may change."""

    season: Season
    registrations: Sequence[Registration]

    @property
    def averages(self) -> list[int]:
        """The different entering averages."""
        averages = (each.entering_average for each in self.registrations)
        return sorted({average for average in averages if average is not None})

    @property
    def carried(self) -> list[Carried]:
        rows = (each for each in self.registrations if each.carried_games)
        return [Carried(each.carried_pins, each.carried_games) for each in rows]

    @property
    def ways_to_carry(self) -> dict[Carried, str]:
        """What the kept bowler may carry in, the likeliest first. Equal figures were likely entered twice."""
        carried = self.carried
        if len(carried) < 2:
            return {}
        different = list(dict.fromkeys(carried))
        added, once = (Carried(*map(sum, zip(*each, strict=True))) for each in (carried, different))
        ways = {once: "Count the same pins once"} if once != added else {}
        ways |= {added: "Add them up"} | {each: "Keep only" for each in different if each != once}
        return {way: words for way, words in ways.items() if way.games <= MAX_CARRIED_GAMES}

    def points_with(self, way: Carried) -> Decimal:
        """The individual points that go with one of the `ways_to_carry`."""
        rows = [each for each in self.registrations if each.carried_games]
        by_pins: dict[Carried, Decimal] = {}
        for pins, row in zip(self.carried, rows, strict=True):
            by_pins[pins] = max(by_pins.get(pins, ZERO), row.carried_points)
        if way in by_pins:
            return by_pins[way]
        is_all = way.games == sum(row.carried_games for row in rows)
        return sum((row.carried_points for row in rows) if is_all else by_pins.values(), ZERO)


class MergePlan(NamedTuple):
    obstacles: Sequence[str]
    holdings: Sequence[Holding] = ()
    overlaps: Sequence[Overlap] = ()
    shared_tournaments: Sequence[Tournament] = ()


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
    entrants = list(Entrant.objects.filter(player__in=players).select_related("tournament"))
    shared = [each for each, count in Counter(row.tournament for row in entrants).items() if count > 1]
    obstacles = [*_bowled_together(players), *_tournament_obstacles(shared, user)]
    own_entrants = [row for row in entrants if directs(user, row.tournament)]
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
            [row for row in own_entrants if row.player_id == player.pk],
        )
        for player in players
    ]
    return MergePlan(obstacles, holdings, [Overlap(*each) for each in combined.items()], shared)


def _tournament_obstacles(shared: Sequence[Tournament], user: User) -> Iterator[str]:
    for tournament in shared:
        if not directs(user, tournament):
            yield "They are both in a tournament that you do not direct. Ask an administrator."
        elif tournament.is_archived:
            yield f"Merging would change the results of {tournament}, which is archived."


def _bowled_together(players: Sequence[Player]) -> Iterator[str]:
    games = Game.objects.filter(player__in=players, side__isnull=False)
    places = games.values_list("side__sheet", "player").distinct()
    for sheet, count in Counter(sheet for sheet, _ in places).items():
        if count > 1:
            game = games.filter(side__sheet=sheet)[0]
            where = f"one match of {game.season}" if game.season else "one score sheet"
            yield f"They are both in {where}, on {format_date(game.date)}, so they cannot be one person."
            return
