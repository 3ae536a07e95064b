"""Holds each stored game against its own rolls."""

from collections.abc import Iterator

from django.db.models import OuterRef, Subquery

from leagues.core.queries.games import PACKED_ROLLS, addressed_rolls, record_of
from leagues.models import Game, Roll
from leagues.rules.record import play


def check_games(*, batch: int = 2000) -> Iterator[tuple[Game, str]]:
    """Every game, with what is wrong with it or else an empty string."""
    # A game and its rolls come in one query, so a ball entered meanwhile is seen whole or not at all.
    rolls = Roll.objects.filter(game=OuterRef("pk")).values("game").annotate(packed=PACKED_ROLLS)
    games = Game.objects.annotate(packed=Subquery(rolls.values("packed"))).order_by("pk")
    last = 0
    while some := list(games.filter(pk__gt=last)[:batch]):
        for game in some:
            yield game, _fault(game, game.packed)
        last = some[-1].pk


def _fault(game: Game, packed: str | None) -> str:
    try:
        stored = addressed_rolls(packed) if packed else []
        rolls = tuple(roll for _, _, roll in stored)
        rescored = record_of(game, rolls).checked(game.scoring).total
        frames = play(rolls, game.scoring, game.first_frame).frames[game.first_frame - 1 :]
    except ValueError as error:
        return str(error)
    places = ((frame.number, ball) for frame in frames for ball in range(1, len(frame.rolls) + 1))
    for (frame, ball, _), place in zip(stored, places, strict=True):
        if (frame, ball) != place:
            return f"frame {frame}, ball {ball} is stored where frame {place[0]}, ball {place[1]} is due"
    if rescored != game.total:
        return f"its balls make {_in_words(rescored)}, but it is stored with {_in_words(game.total)}"
    return ""


def _in_words(total: int | None) -> str:
    return "no final score" if total is None else str(total)
