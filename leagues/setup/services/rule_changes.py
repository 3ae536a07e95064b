"""Changing the rules of a season that has begun."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from django.db.models import Q

from leagues.core.queries.replays import season_result
from leagues.core.queries.scopes import Scope
from leagues.core.services.actors import Actor
from leagues.core.services.writing import changing
from leagues.errors import Code, Refused
from leagues.models import Change, Game, Roll, Season, Side
from leagues.rules.settings import InvalidRules, Rules
from leagues.setup.queries.leagues import rosters_of


def change_rules(*, season_id: int, settings: Mapping[str, Any], actor: Actor) -> Change | None:
    """Change these settings, named as in the season file, for the whole season. The others stay."""
    with changing(Scope(season=season_id), actor=actor, action="rules") as write:
        # Whoever changes a rule must see what it does to the results so far, settled or not.
        write.needs_reason = any(week.has_result for week in season_result(write.season).weeks.values())
        write.note(*apply_rules(write.season, settings))
    return write.change


def apply_rules(season: Season, settings: Mapping[str, Any]) -> list[str]:
    """Store the settings and fit the games to them. Returns what changed, in words."""
    old = Rules.from_dict(season.rules)
    try:
        new = Rules.from_dict(old.to_dict() | dict(settings))
    except InvalidRules as error:
        raise Refused(Code.INVALID, f"These rules cannot be used: {error}.") from error
    if new.scoring != old.scoring:
        if Roll.objects.filter(game__season=season).exists():
            raise Refused(
                Code.IN_USE, "The scoring cannot change: games have been scored ball by ball the old way."
            )
        season.games.update(scoring=new.scoring)
    if (new.team_size, new.games_per_night) != (old.team_size, old.games_per_night):
        _reshape_lineups(season, old, new)
    was, now = old.to_dict(), new.to_dict()
    Season.objects.filter(pk=season.pk).update(rules=now)
    return [
        f"{_words(name).capitalize()}: {_words(was[name])} → {_words(value)}"
        for name, value in now.items()
        if value != was[name]
    ]


def _words(value: object) -> str:
    if isinstance(value, list):
        value = ", ".join(value) or None
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value).replace("_", " ")


def _reshape_lineups(season: Season, old: Rules, new: Rules) -> None:
    dropped = season.games.filter(Q(position__gt=new.team_size) | Q(number__gt=new.games_per_night))
    bowled = dropped.filter(Q(total__isnull=False) | Q(rolls__isnull=False)).exists() or any(
        match.finished and any(side.facts.games for side in match.sides)
        for match in season_result(season).matches.values()
    )
    if bowled:
        raise Refused(
            Code.IN_USE,
            "The team size and the games per night cannot change: scores are stored for lineups of "
            f"{old.team_size} over {old.games_per_night} games. Start a new season for the new format.",
        )
    dropped.delete()
    lineups: dict[int | None, dict[tuple[int, int], Game]] = defaultdict(dict)
    for game in season.games.all():
        lineups[game.side_id][game.position, game.number] = game
    rosters = rosters_of(season)
    sides = Side.objects.filter(team__season=season)
    Game.objects.bulk_create(
        game
        for side, team in sides.values_list("id", "team")
        if side in lineups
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
                status=last.status if last and last.status in ("absent", "vacant") else unbowled,
                is_substitute=bool(last and last.is_substitute),
            )
            for number in range(1, new.games_per_night + 1)
            if (position, number) not in lineup
        ]
    return added
