"""Fit stored games to a change of scoring, team size or games a night."""

from collections import defaultdict
from collections.abc import Mapping

from django.db.models import Q

from leagues.core.queries.rosters import read_rosters
from leagues.errors import Code, Refused
from leagues.models import Game, Roll, Season, Side, Week
from leagues.rules.facts import AWAY, BESIDE_LINEUP
from leagues.rules.settings import Rules


def is_reshaped(old: Rules, new: Rules) -> bool:
    return (old.team_size, old.games_per_night) != (new.team_size, new.games_per_night)


def fit_games(season: Season, weeks: Mapping[Week, tuple[Rules, Rules]]) -> None:
    """`weeks` gives each one's old rules and its new. Refused if a score would be lost or misread."""
    for week, (old, new) in weeks.items():
        games = season.games.filter(side__match__week=week)
        if new.scoring != old.scoring:
            if Roll.objects.filter(game__in=games).exists():
                raise Refused(
                    Code.IN_USE,
                    f"The scoring cannot change: games of week {week.number} have been scored "
                    "ball by ball the old way.",
                )
            games.update(scoring=new.scoring)
        if is_reshaped(old, new):
            _reshape(season, week, old, new)


def _reshape(season: Season, week: Week, old: Rules, new: Rules) -> None:
    games = season.games.filter(side__match__week=week)
    too_many = Q(position__gt=new.team_size) & ~Q(status__in=BESIDE_LINEUP)
    dropped = games.filter(too_many | Q(number__gt=new.games_per_night))
    if dropped.filter(Q(total__isnull=False) | Q(rolls__isnull=False)).exists():
        raise Refused(
            Code.IN_USE,
            f"That would drop scores of week {week.number}, which are stored for lineups of "
            f"{old.team_size} over {old.games_per_night} games.",
        )
    dropped.delete()
    lineups: dict[int | None, dict[tuple[int, int], Game]] = defaultdict(dict)
    for game in games.in_lineups():
        lineups[game.side_id][game.position, game.number] = game
    rosters = read_rosters(season.registrations.all())
    Game.objects.bulk_create(
        game
        for side, team in Side.objects.filter(pk__in=lineups).values_list("id", "team")
        for game in _added_games(lineups[side], rosters[team], old, new)
    )


def _added_games(
    lineup: Mapping[tuple[int, int], Game], roster: list[int], old: Rules, new: Rules
) -> list[Game]:
    """The games that larger settings add to a lineup.

    A new game goes to whoever bowls the last one, and a new position to the next on the roster.
    """
    some = next(iter(lineup.values()))
    waiting = iter([player for player in roster if all(game.player_id != player for game in lineup.values())])
    added = []
    for position in range(1, new.team_size + 1):
        last = lineup.get((position, min(old.games_per_night, new.games_per_night)))
        player = last.player_id if last else next(waiting, None)
        unbowled = Game.Status.BOWLED if player else Game.Status.VACANT
        added += [
            Game(
                season_id=some.season_id,
                side_id=some.side_id,
                date=some.date,
                scoring=new.scoring,
                position=position,
                number=number,
                player_id=player,
                status=last.status if last and last.status in AWAY else unbowled,
                is_substitute=bool(last and last.is_substitute),
                replaces=last.replaces if last else None,
            )
            for number in range(1, new.games_per_night + 1)
            if (position, number) not in lineup
        ]
    return added
