"""One row for each finished game, as CSV or XLSX. Only their ids are all in memory at once."""

import csv
import io
import re
from array import array
from collections.abc import Callable, Iterator
from itertools import islice
from typing import IO

from django.db.models import QuerySet

from leagues.core.queries.games import rolls_by_game
from leagues.exchange.spreadsheets.balls import write_pins_left
from leagues.exchange.xlsx.writing import Cell, write_workbook
from leagues.models import Game
from scoring import BowlingGame
from scoring.text import to_cell

# Each heading, with its width in a workbook.
_COLUMNS = {
    "date": 12,
    "bowler": 24,
    "game": 7,
    "score": 7,
    "frames": 38,
    "scoring": 14,
    "league": 24,
    "season": 16,
    "week": 7,
    "team": 20,
    "guest": 7,
    "pins_left": 30,
    "bowler_id": 38,
}
_FIELDS = (
    *("pk", "date", "player__name", "number", "total", "scoring", "season__league__name", "season__name"),
    *("side__match__week__number", "side__team__name", "player__is_guest", "player__uid"),
)
_GAMES_PER_QUERY = 900


def write_csv(games: QuerySet[Game], out: IO[bytes]) -> None:
    """Write the scores as CSV, with a byte order mark, without which Excel garbles accents."""
    text = io.StringIO()
    text.write("\ufeff")
    writer = csv.writer(text)
    writer.writerow(_COLUMNS)
    rows = _rows(games)
    while text.tell():
        out.write(text.getvalue().encode())
        text.seek(0)
        text.truncate()
        writer.writerows(
            [to_cell(value) if isinstance(value, str) else value for value in row]
            for row in islice(rows, _GAMES_PER_QUERY)
        )


def write_xlsx(games: QuerySet[Game], out: IO[bytes]) -> None:
    write_workbook(out, "Scores", _COLUMNS, _rows(games))


WRITERS: dict[str, Callable[[QuerySet[Game], IO[bytes]], None]] = {"csv": write_csv, "xlsx": write_xlsx}


def _rows(games: QuerySet[Game]) -> Iterator[tuple[Cell, ...]]:
    finished = games.filter(status__in=[Game.Status.BOWLED, Game.Status.EXTRA], total__isnull=False)
    ids = iter(array("q", finished.order_by("date", "pk").values_list("pk", flat=True).iterator()))
    while some := list(islice(ids, _GAMES_PER_QUERY)):
        rows, rolls = Game.objects.filter(pk__in=some).exclude(total=None), rolls_by_game(some)
        for row in rows.order_by("date", "pk").values_list(*_FIELDS, named=True):
            total, frames, pins_left = row.total, None, None
            if row.pk in rolls and (game := BowlingGame(rolls[row.pk], row.scoring)).is_finished:
                # A cell that starts with a dash is a formula to a spreadsheet, and 0 is a miss as well.
                frames, pins_left = re.sub("^-", "0", game.notation), write_pins_left(game) or None
                total = game.result
            cells: dict[str, Cell] = {
                "date": row.date,
                "bowler": row.player__name,
                "game": row.number,
                "score": total,
                "frames": frames,
                "scoring": row.scoring,
                "league": row.season__league__name,
                "season": row.season__name,
                "week": row.side__match__week__number,
                "team": row.side__team__name,
                "guest": "yes" if row.player__is_guest else None,
                "pins_left": pins_left,
                "bowler_id": str(row.player__uid),
            }
            yield tuple(cells[heading] for heading in _COLUMNS)
