"""Stored games and rolls, as the engine's values."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from django.db.models import QuerySet

import scoring
from leagues.models import Game, Roll
from leagues.rules.facts import GameFacts
from leagues.rules.match.record import GameRecord

# In the order of GameFacts' fields.
GAME_COLUMNS = (
    *("position", "number", "player", "status", "total", "is_substitute"),
    *("first_frame", "last_frame", "id", "replaces"),
)
ROLL_COLUMNS = ("pins", "foul", "leave", "split")


def read_games(games: QuerySet[Game], *columns: str) -> Iterator[tuple[GameFacts, tuple[Any, ...]]]:
    """Each game's facts, and the values of these further columns."""
    return with_facts(games.values_list(*GAME_COLUMNS, *columns))


def with_facts(rows: Iterable[tuple[Any, ...]]) -> Iterator[tuple[GameFacts, tuple[Any, ...]]]:
    """Rows that begin with GAME_COLUMNS, as a game's facts and the rest."""
    return ((GameFacts(*row[: len(GAME_COLUMNS)]), row[len(GAME_COLUMNS) :]) for row in rows)


def leave_to_bits(leave: Iterable[int] | None) -> int | None:
    return None if leave is None else sum(1 << (pin - 1) for pin in leave)


@lru_cache(maxsize=8192)
def roll_of(pins: int, foul: bool, leave: int | None, split: bool) -> scoring.Roll:
    """The roll that its ROLL_COLUMNS describe. Few differ, and making one takes longer than fetching it."""
    standing = None if leave is None else frozenset(pin for pin in range(1, 11) if leave >> (pin - 1) & 1)
    return scoring.Roll(pins, foul, standing, split)


def rolls_by_game(games: Collection[int] | QuerySet[Game, Any]) -> dict[int, tuple[scoring.Roll, ...]]:
    """The rolls of those games that have any, in one query. Pass a queryset when there are many."""
    rolls = defaultdict(list)
    rows = Roll.objects.filter(game__in=games).order_by("game", "frame", "ball")
    for game, *columns in rows.values_list("game", *ROLL_COLUMNS).iterator():
        rolls[game].append(roll_of(*columns))
    return {game: tuple(own) for game, own in rolls.items()}


def record_of(game: Game, rolls: tuple[scoring.Roll, ...]) -> GameRecord:
    return GameRecord(
        player_id=game.player_id,
        status=game.status,
        total=game.total,
        rolls=rolls,
        first_frame=game.first_frame,
        last_frame=game.last_frame,
        is_substitute=game.is_substitute,
    )


def read_records(games: Sequence[Game] | QuerySet[Game]) -> dict[Game, GameRecord]:
    rolls = rolls_by_game([game.pk for game in games])
    return {game: record_of(game, rolls.get(game.pk, ())) for game in games}
