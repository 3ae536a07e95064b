"""Stored games and rolls, as the engine's values."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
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
    *("status", '"position"', "number", "COALESCE(player_id, 0)", "COALESCE(total, -1)"),
    *("CAST(is_substitute AS INTEGER)", "first_frame", "last_frame", "leagues_game.id"),
)


def unpack_game(packed: str) -> GameFacts:
    """From a game's GAME_COLUMNS."""
    status, *numbers = packed.split()
    position, number, player, total, is_substitute, first, last, pk = map(int, numbers)
    scratch = None if total < 0 else total
    return GameFacts(
        position, number, player or None, intern(status), scratch, is_substitute == 1, first, last, pk
    )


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
        game.player_id, game.status, game.total, rolls, game.first_frame, game.last_frame, game.is_substitute
    )


def read_records(games: Sequence[Game] | QuerySet[Game]) -> dict[Game, GameRecord]:
    rolls = rolls_by_game([game.pk for game in games])
    return {game: record_of(game, rolls.get(game.pk, ())) for game in games}
