"""Insert and delete games by the hundred thousand, holding the write lock as briefly as can be.

The ORM spends twenty times as long on a row as the database does, and a ball waits for that lock.
"""

import datetime
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

from django.db import connection
from django.db.models import Model

from leagues.core.queries.fingerprints import CONTENT_COLUMNS
from leagues.core.services.scores import fill_game
from leagues.models import BakerTurn, Game, ImportBatch, Roll
from leagues.rules.match.record import GameRecord

_MOST_PARAMETERS = 999
_PLACE_COLUMNS = ("batch_id", "season_id", "side_id", "player_id", "date", "position", "number")
_ROLL_COLUMNS = ("frame", "ball", "pins", "foul", "leave", "split")

_Values = tuple[object, ...]


class Content(NamedTuple):
    """What a checked game holds, ready for the database."""

    values: _Values
    rolls: tuple[_Values, ...]


class NewGame(NamedTuple):
    content: Content
    player_id: int | None
    date: datetime.date | None
    number: int
    position: int = 1
    side_id: int | None = None


@lru_cache(maxsize=1024)
def content_of(record: GameRecord, scoring: str) -> Content:
    """Check a game and give what to store, or raise InvalidGame.

    Slow with balls, so call it before a lock.
    """
    game = Game(scoring=scoring)
    rolls = fill_game(game, record)
    return Content(
        _shared(tuple(getattr(game, column) for column in CONTENT_COLUMNS)),
        tuple(_shared(tuple(getattr(roll, column) for column in _ROLL_COLUMNS)) for roll in rolls),
    )


@lru_cache(maxsize=8192)
def _shared(values: _Values) -> _Values:
    """One copy in memory of each of the few rows that millions of balls make."""
    return values


def insert_games(batch: ImportBatch, games: Sequence[NewGame]) -> list[int]:
    """Insert a batch's games, and return their ids in order. The batch must have no games yet."""
    _insert(
        Game,
        (*_PLACE_COLUMNS, *CONTENT_COLUMNS),
        (
            (
                batch.pk,
                batch.season_id,
                side_id,
                player_id,
                connection.ops.adapt_datefield_value(date),
                position,
                number,
                *content.values,
            )
            for content, player_id, date, number, position, side_id in games
        ),
    )
    ids = list(batch.games.order_by("pk").values_list("pk", flat=True))
    _insert(
        Roll,
        ("game_id", "sequence", *_ROLL_COLUMNS),
        ((pk, 0, *roll) for pk, game in zip(ids, games, strict=True) for roll in game.content.rolls),
    )
    return ids


def delete_games(batch: ImportBatch) -> None:
    Roll.objects.filter(game__in=batch.games.all()).delete()
    BakerTurn.objects.filter(game__in=batch.games.all()).delete()
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {Game._meta.db_table} WHERE batch_id = %s", [batch.pk])


def _insert(model: type[Model], columns: Sequence[str], rows: Iterable[_Values]) -> None:
    names = ", ".join(map(connection.ops.quote_name, columns))
    one_row = f"({', '.join(['%s'] * len(columns))})"
    rows = iter(rows)
    with connection.cursor() as cursor:
        while chunk := list(islice(rows, _MOST_PARAMETERS // len(columns))):
            statement = (
                f"INSERT INTO {model._meta.db_table} ({names}) VALUES {', '.join([one_row] * len(chunk))}"
            )
            cursor.execute(statement, list(chain.from_iterable(chunk)))  # type: ignore[arg-type]
