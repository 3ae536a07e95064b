"""A score sheet as it stands, in three queries."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from django.db.models import Max

from leagues.core.queries.games import GAME_COLUMNS, PACKED_ROLLS, unpack_game, unpack_rolls
from leagues.core.queries.packing import packed_row
from leagues.models import Game, Roll, Sheet, Side
from leagues.rules.record import GameRecord
from leagues.rules.turns import Line, next_up

_PACKED_LINE = packed_row("side_id", "scoring", *GAME_COLUMNS)
_SIDE_COLUMNS = [
    "id",
    "number",
    "head",
    "game_number",
    "chosen_position",
    "sheet__revision",
    "sheet__active_at",
]
_MATCH_COLUMNS = [
    "team__season__revision",
    "team__season__is_archived",
    "match__is_postponed",
    "match__is_closed",
]


class SheetRef(NamedTuple):
    """What never changes about a sheet."""

    id: int
    key: str
    match_id: int | None
    week_id: int | None
    season_id: int | None


@dataclass
class SideState:
    id: int
    number: int
    head: str
    game_number: int
    chosen_position: int | None
    all_lines: list[Line] = field(default_factory=list)

    def lines(self, game_number: int | None = None) -> list[Line]:
        """The rows of one game: by default the one being bowled."""
        return [line for line in self.all_lines if line.number == (game_number or self.game_number)]

    @property
    def up(self) -> Line | None:
        return next_up(self.lines(), self.chosen_position)

    @property
    def last_game_number(self) -> int:
        return max((line.number for line in self.all_lines), default=1)


@dataclass
class SheetState:
    ref: SheetRef
    revision: str
    active_at: datetime | None
    season_revision: str | None
    is_closed: bool
    is_postponed: bool
    sides: dict[int, SideState]


@lru_cache(maxsize=4096)
def find_sheet(key: str) -> SheetRef:
    """The sheet with this key. Raises Sheet.DoesNotExist."""
    columns = ("id", "match", "match__week", "match__week__season")
    pk, match, week, season = Sheet.objects.values_list(*columns).get(key=key)
    return SheetRef(id=pk, key=key, match_id=match, week_id=week, season_id=season)


def load_sheet(ref: SheetRef, *, also_game: int | None = None) -> SheetState:
    """Read every total, and the rolls of each side's current game, of unfinished games and of `also_game`.

    Heads are read before rolls, so a write in between can only make an entry look stale, never fresh.
    Raises Sheet.DoesNotExist.
    """
    columns = _SIDE_COLUMNS + _MATCH_COLUMNS if ref.match_id else _SIDE_COLUMNS
    rows = list(Side.objects.filter(sheet=ref.id).values(*columns))
    if not rows:
        raise Sheet.DoesNotExist
    sides = {
        row["id"]: SideState(
            id=row["id"],
            number=row["number"],
            head=row["head"],
            game_number=row["game_number"],
            chosen_position=row["chosen_position"],
        )
        for row in rows
    }
    _add_lines(sides, also_game)
    shared = rows[0]
    return SheetState(
        ref=ref,
        revision=shared["sheet__revision"],
        active_at=shared["sheet__active_at"],
        season_revision=shared.get("team__season__revision"),
        is_closed=bool(shared.get("match__is_closed") or shared.get("team__season__is_archived")),
        is_postponed=bool(shared.get("match__is_postponed")),
        sides={side.number: side for side in sides.values()},
    )


def _add_lines(sides: dict[int, SideState], also_game: int | None) -> None:
    rows = Game.objects.filter(side__in=sides).order_by("number", "position")
    games = [_unpack_line(packed, name) for packed, name in rows.values_list(_PACKED_LINE, "player__name")]
    wanted = [
        line.game_id
        for side, line in games
        if line.record.total is None or line.number in (sides[side].game_number, also_game)
    ]
    bowled = Roll.objects.filter(game__in=wanted).values("game")
    rolls = {row["game"]: row for row in bowled.annotate(packed=PACKED_ROLLS, latest=Max("sequence"))}
    for side, line in games:
        own = rolls.get(line.game_id)
        sides[side].all_lines.append(_with_rolls(line, own["packed"], own["latest"]) if own else line)


# Most rows are as they were a ball ago, so the same Line comes back with its game already played out.
@lru_cache(maxsize=4096)
def _unpack_line(packed: str, name: str | None) -> tuple[int, Line]:
    """The id of the game's side, and its line before any roll."""
    side, scoring, columns = packed.split(maxsplit=2)
    game = unpack_game(columns)
    record = GameRecord.from_facts(game)
    return int(side), Line(game.id, game.number, game.position, name or "Vacant", scoring, record)


@lru_cache(maxsize=4096)
def _with_rolls(line: Line, packed_rolls: str, sequence: int) -> Line:
    return replace(line, record=replace(line.record, rolls=unpack_rolls(packed_rolls)), sequence=sequence)
