"""One row for each finished game, as CSV or XLSX. Memory does not grow with the number of games."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import IO, Any

from django.db.models import QuerySet

from leagues.core.queries.games import rolls_by_game
from leagues.exchange.spreadsheets.balls import write_pins_left
from leagues.exchange.spreadsheets.table import LAST_ROW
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
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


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
    # Imported here, so that only those who ask for a workbook wait for it to load.
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)

    def new_worksheet() -> Any:
        worksheet = book.create_sheet(f"Scores {len(book.worksheets) + 1}" if book.worksheets else "Scores")
        worksheet.freeze_panes = "A2"
        for column, width in enumerate(_COLUMNS.values(), 1):
            worksheet.column_dimensions[get_column_letter(column)].width = width
        worksheet.append(list(_COLUMNS))
        return worksheet

    def as_text(value: str) -> object:
        cell = WriteOnlyCell(worksheet, _NOT_IN_XML.sub(" ", value))
        cell.data_type = "s"  # Or `=1+1` would be a formula, and `#N/A` an error.
        return cell

    worksheet = new_worksheet()
    for count, row in enumerate(_rows(games)):
        if count and count % (LAST_ROW - 1) == 0:
            worksheet = new_worksheet()
        worksheet.append([as_text(value) if isinstance(value, str) else value for value in row])
    book.save(out)


WRITERS: dict[str, Callable[[QuerySet[Game], IO[bytes]], None]] = {"csv": write_csv, "xlsx": write_xlsx}


def _rows(games: QuerySet[Game]) -> Iterator[tuple[object, ...]]:
    finished = games.filter(status=Game.Status.BOWLED, total__isnull=False)
    stream = finished.order_by("date", "pk").values_list(*_FIELDS, named=True).iterator(_GAMES_PER_QUERY)
    while chunk := list(islice(stream, _GAMES_PER_QUERY)):
        rolls = rolls_by_game([row.pk for row in chunk])
        for row in chunk:
            total, frames, pins_left = row.total, None, None
            if row.pk in rolls and (game := BowlingGame(rolls[row.pk], row.scoring)).is_finished:
                # A cell that starts with a dash is a formula to a spreadsheet, and 0 is a miss as well.
                frames, pins_left = re.sub("^-", "0", game.notation), write_pins_left(game) or None
                total = game.result
            cells = {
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
