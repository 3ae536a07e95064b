"""Stored games and rolls, as the engine's values."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from operator import attrgetter
from sys import intern

from django.db.models import QuerySet

import scoring
from leagues.core.queries.packing import Packed
from leagues.models import Game, Roll
from leagues.rules.facts import GameFacts
from leagues.rules.record import GameRecord

PACKED_ROLLS = Packed(
    "frame", "ball", "pins", "CAST(foul AS INTEGER)", "COALESCE(leave, -1)", "CAST(split AS INTEGER)"
)
GAME_COLUMNS = (
    *("status", '"position"', "leagues_game.number", "COALESCE(player_id, 0)", "COALESCE(total, -1)"),
    *("CAST(is_substitute AS INTEGER)", "first_frame", "last_frame", "leagues_game.id"),
)
PACKED_GAMES = Packed(*GAME_COLUMNS)


def unpack_game(packed: str) -> GameFacts:
    """Read a game from its GAME_COLUMNS."""
    status, *numbers = packed.split()
    position, number, player, total, is_substitute, first, last, pk = map(int, numbers)
    return GameFacts(
        position=position,
        number=number,
        player=player or None,
        status=intern(status),
        total=None if total < 0 else total,
        substitute=is_substitute == 1,
        first_frame=first,
        last_frame=last,
        id=pk,
    )


@lru_cache(maxsize=4096)
def unpack_games(packed: str) -> tuple[GameFacts, ...]:
    """Read PACKED_GAMES, in order. Cached, as a write leaves nearly every such group as it was."""
    return tuple(sorted(map(unpack_game, packed.split(",")), key=attrgetter("number", "position")))


def leave_to_bits(leave: Iterable[int] | None) -> int | None:
    return None if leave is None else sum(1 << (pin - 1) for pin in leave)


@lru_cache(maxsize=16384)
def _addressed_roll(text: str) -> tuple[int, int, scoring.Roll]:
    frame, ball, pins, foul, leave, split = map(int, text.split())
    standing = None if leave < 0 else frozenset(pin for pin in range(1, 11) if leave >> (pin - 1) & 1)
    return frame, ball, scoring.Roll(pins, bool(foul), standing, bool(split))


def addressed_rolls(packed: str) -> list[tuple[int, int, scoring.Roll]]:
    """Each roll after its frame and ball, in order."""
    return sorted(map(_addressed_roll, packed.split(",")))


def unpack_rolls(packed: str) -> tuple[scoring.Roll, ...]:
    return tuple(roll for _, _, roll in addressed_rolls(packed))


def rolls_by_game(games: Collection[int] | QuerySet[Game]) -> dict[int, tuple[scoring.Roll, ...]]:
    """The rolls of those games that have any, in one query. Pass a queryset when there are many."""
    rows = Roll.objects.filter(game__in=games).values_list("game").annotate(packed=PACKED_ROLLS)
    return {game_id: unpack_rolls(packed) for game_id, packed in rows}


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
