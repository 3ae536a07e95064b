"""Holds each stored game against its own rolls, and each season's books against themselves."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from leagues.core.queries.books import books_of
from leagues.core.queries.games import ROLL_COLUMNS, record_of, roll_of
from leagues.core.queries.isolation import at_one_moment
from leagues.models import Game, Roll, Season
from leagues.rules.match.record import play
from leagues.rules.money.checks import books_faults


def check_games(*, batch: int = 2000) -> Iterator[tuple[Game, str]]:
    """Every game, with what is wrong with it or else an empty string."""
    last = 0
    while some := _games_after(last, batch):
        for game, rows in some.items():
            yield game, _fault(game, rows)
            last = game.pk


def check_books() -> Iterator[tuple[Season, list[str]]]:
    """Every season that keeps books, with what is wrong with them."""
    for pk in Season.objects.exclude(currency="").order_by("pk").values_list("pk", flat=True):
        with at_one_moment():
            season = Season.objects.select_related("league").get(pk=pk)
            faults = list(books_faults(books_of(season)))
        yield season, faults


@at_one_moment()  # So a ball entered meanwhile is seen whole or not at all.
def _games_after(last: int, count: int) -> dict[Game, list[Sequence[Any]]]:
    games = Game.objects.filter(pk__gt=last).order_by("pk")[:count]
    rolls = Roll.objects.filter(game__in=games).order_by("frame", "ball")
    rows: defaultdict[int, list[Sequence[Any]]] = defaultdict(list)
    for game, *row in rolls.values_list("game", "frame", "ball", *ROLL_COLUMNS):
        rows[game].append(row)
    return {game: rows[game.pk] for game in games}


def _fault(game: Game, rows: list[Sequence[Any]]) -> str:
    try:
        stored = [(frame, ball, roll_of(*columns)) for frame, ball, *columns in rows]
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
