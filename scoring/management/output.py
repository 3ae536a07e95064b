"""The forms in which score_file prints its scores. Each gives its text piece by piece."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Iterator

from scoring.readers import PlayerGame
from scoring.sheet import draw_sheet
from scoring.text import terminal_safe, to_cell


def as_text(games: Iterable[PlayerGame]) -> Iterator[str]:
    for name, game in games:
        yield f"Player {terminal_safe(name)} scored {game.result}\n"


def as_sheets(games: Iterable[PlayerGame]) -> Iterator[str]:
    for index, (name, game) in enumerate(games):
        yield ("\n" if index else "") + draw_sheet(name, game) + "\n"


def as_json(games: Iterable[PlayerGame]) -> Iterator[str]:
    for index, (name, game) in enumerate(games):
        record = {
            "bowler": name,
            "score": game.result,
            "scoring": game.scoring,
            "frames": game.notation,
            "rolls": [roll.pins for roll in game.rolls],
            "totals": [frame.total for frame in game.frames],
        }
        yield (",\n  " if index else "[\n  ") + json.dumps(record)
    yield "\n]\n"


def as_csv(games: Iterable[PlayerGame]) -> Iterator[str]:
    yield _csv_row("bowler", "score", "scoring", "frames")
    for name, game in games:
        yield _csv_row(to_cell(terminal_safe(name)), game.result, game.scoring, to_cell(game.notation))


def _csv_row(*cells: str | int) -> str:
    row = io.StringIO()
    csv.writer(row, lineterminator="\n").writerow(cells)
    return row.getvalue()


FORMATS: dict[str, Callable[[Iterable[PlayerGame]], Iterator[str]]] = {
    "text": as_text,
    "sheet": as_sheets,
    "json": as_json,
    "csv": as_csv,
}
