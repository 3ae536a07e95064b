"""One row for each finished game, as CSV or XLSX. Only their ids are all in memory at once.

With `lineups`, every other score in a lineup has a row too, so that it imports to the same standings.
"""

import codecs
import csv
import re
from array import array
from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice
from typing import IO, Any

from django.db.models import Q, QuerySet

from leagues.core.queries.games import rolls_by_game
from leagues.core.queries.privacy import OPEN
from leagues.exchange.spreadsheets.balls import write_pins_left
from leagues.exchange.spreadsheets.values import NOBODY
from leagues.exchange.xlsx import Cell, write_workbook
from leagues.models import Game, Season, Side
from leagues.rules.facts import (
    ABSENT,
    AWAY,
    BESIDE_LINEUP,
    BOWLED,
    DUMMY,
    EXTRA,
    INJURED,
    PACER,
    PARTIAL,
    VACANCIES,
    VACANT,
)
from leagues.rules.masks import NameMask
from scoring import BowlingGame
from scoring.text import csv_row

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
_LINEUP_COLUMNS = {"position": 9, "substitute": 11, "frames_bowled": 14}
_LETTERS = {ABSENT: "a", VACANT: "v", DUMMY: "d", INJURED: "i", EXTRA: "x", PACER: "p"}
_FIELDS = (
    *("pk", "date", "player__name", "number", "total", "scoring", "season__league__name", "season__name"),
    *("side__match__week__number", "side__team__name", "player__is_guest", "player__uid"),
    *("status", "position", "is_substitute", "first_frame", "last_frame"),
    *("entry__event__tournament__name", "entry__event__name"),
)
_GAMES_PER_QUERY = 900


def write_csv(
    games: QuerySet[Game], out: IO[bytes], *, lineups: bool = False, mask: NameMask = OPEN.mask
) -> None:
    """Write the scores as CSV, with a byte order mark, without which Excel garbles accents."""
    writer = csv.writer(codecs.getwriter("utf-8-sig")(out))
    writer.writerow(_columns(lineups))
    writer.writerows(map(csv_row, _rows(games, lineups, mask)))


def write_xlsx(
    games: QuerySet[Game], out: IO[bytes], *, lineups: bool = False, mask: NameMask = OPEN.mask
) -> None:
    write_workbook(out, "Scores", _columns(lineups), _rows(games, lineups, mask))


WRITERS: dict[str, Callable[..., None]] = {"csv": write_csv, "xlsx": write_xlsx}


def decided_matches(season: Season) -> int:
    """How many matches have a forfeit or an override, which are no scores, and so are in no such export."""
    is_decided = Q(forfeit=True) | Q(points_override__isnull=False) | Q(handicap_overrides__isnull=False)
    return Side.objects.filter(is_decided, team__season=season).values("match").distinct().count()


def _columns(lineups: bool) -> dict[str, int]:
    return _COLUMNS | _LINEUP_COLUMNS if lineups else _COLUMNS


def _rows(games: QuerySet[Game], lineups: bool, mask: NameMask) -> Iterator[tuple[Cell, ...]]:
    wanted = Q(status__in=[BOWLED, EXTRA], total__isnull=False)
    if lineups:
        wanted |= Q(season__isnull=False) & (Q(total__isnull=False) | Q(status__in=AWAY))
    wanted &= Q(is_baker=False)  # A row is one bowler's score.
    ids = iter(
        array("q", games.filter(wanted).order_by("date", "pk").values_list("pk", flat=True).iterator())
    )
    headings, shown = _columns(lineups), cache(mask.text)
    while some := list(islice(ids, _GAMES_PER_QUERY)):
        rows, rolls = Game.objects.filter(wanted, pk__in=some), rolls_by_game(some)
        for row in rows.order_by("date", "pk").values_list(*_FIELDS, named=True):
            total, frames, pins_left = row.total, None, None
            if (
                row.pk in rolls
                and row.status != PARTIAL
                and (game := BowlingGame(rolls[row.pk], row.scoring)).is_finished
            ):
                # A cell that starts with a dash is a formula to a spreadsheet, and 0 is a miss as well.
                frames, pins_left = re.sub("^-", "0", game.notation), write_pins_left(game) or None
                total = game.result
            cells: dict[str, Cell] = {
                "date": row.date,
                "bowler": row.player__name and shown(row.player__name),
                "game": row.number,
                "score": total,
                "frames": frames,
                "scoring": row.scoring,
                "league": row.season__league__name or row.entry__event__tournament__name,
                "season": row.season__name or row.entry__event__name,
                "week": row.side__match__week__number,
                "team": row.side__team__name and shown(row.side__team__name),
                "guest": "yes" if row.player__is_guest else None,
                "pins_left": pins_left,
                "bowler_id": str(row.player__uid),
            }
            if lineups:
                cells |= _lineup_cells(row)
            yield tuple(cells[heading] for heading in headings)


def _lineup_cells(row: Any) -> dict[str, Cell]:
    in_match = row.side__match__week__number is not None
    cells: dict[str, Cell] = {
        "position": row.position if in_match and row.status not in BESIDE_LINEUP else None,
        "substitute": ("yes" if row.is_substitute else "no") if in_match else None,
        "frames_bowled": f"{row.first_frame} to {row.last_frame}" if row.status == PARTIAL else None,
    }
    if row.status in _LETTERS:
        cells["score"] = f"{_LETTERS[row.status]}{'' if row.total is None else row.total}"
    return cells | ({"bowler": NOBODY.name, "bowler_id": None} if row.status in VACANCIES else {})
