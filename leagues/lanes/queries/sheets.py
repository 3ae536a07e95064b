"""A score sheet as it stands, in three queries. A tournament's takes a few more."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from leagues.core.queries.baker import orders_by_game
from leagues.core.queries.games import GAME_COLUMNS, ROLL_COLUMNS, roll_of, with_facts
from leagues.lanes.queries.tournament_lanes import LaneSetting, read_lane
from leagues.lanes.rules.undo import Step, latest_done
from leagues.models import Game, Roll, Sheet, Side
from leagues.rules.facts import BESIDE_LINEUP
from leagues.rules.match.record import GameRecord
from leagues.rules.match.turns import SheetLine, next_up

# Every ball runs these. Naming their columns just once takes a tenth off its time.
_SIDES = Side.objects.values(
    *("id", "number", "head", "game_number", "chosen_position", "steps", "undone"),
    *("sheet__revision", "sheet__setup_revision", "sheet__active_at"),
    *("team__season__is_archived", "match__is_postponed", "match__is_closed"),
)
_GAMES = Game.objects.order_by("number", "position").values_list(
    *GAME_COLUMNS, "side", "scoring", "player__name", "is_baker"
)
_ROLLS = Roll.objects.order_by("frame", "ball").values_list("game", "sequence", *ROLL_COLUMNS)


class SheetRef(NamedTuple):
    """What never changes about a sheet."""

    id: int
    key: str
    match_id: int | None
    week_id: int | None
    season_id: int | None
    tournament_id: int | None = None
    games_before: int = 0
    """A stage numbers its games through all its rounds, but the sheet of one round counts from 1."""

    @property
    def is_casual(self) -> bool:
        return not (self.match_id or self.tournament_id)


@dataclass
class SideState:
    id: int
    number: int
    head: str
    game_number: int
    chosen_position: int | None
    steps: list[Step]
    undone: str
    is_casual: bool
    all_lines: list[SheetLine] = field(default_factory=list)
    sequences: dict[int, list[int]] = field(default_factory=dict)
    """By game id, each ball's place in the order of entry."""

    def lines(self, game_number: int | None = None) -> list[SheetLine]:
        """The rows of one game: by default the one being bowled."""
        return [line for line in self.all_lines if line.number == (game_number or self.game_number)]

    @property
    def up(self) -> SheetLine | None:
        return next_up(self.lines(), self.chosen_position)

    @property
    def is_baker(self) -> bool:
        return bool(self.all_lines and self.all_lines[0].order)

    @property
    def last_game_number(self) -> int:
        return max((line.number for line in self.all_lines), default=1)

    @property
    def next_game_number(self) -> int | None:
        """Where Next game leads: past any that are over. A casual sheet can always start another."""
        later = sorted({line.number for line in self.all_lines if line.number > self.game_number})
        open_games = [number for number in later if any(line.next_ball for line in self.lines(number))]
        return next(iter(open_games or ([self.last_game_number + 1] if self.is_casual else later[-1:])), None)

    @property
    def game_in_hand(self) -> int:
        """The game being bowled or, once that is over, the next."""
        is_over = not self.up and any(line.record.has_score for line in self.lines())
        return (is_over and self.next_game_number) or self.game_number

    @property
    def latest_done(self) -> SheetLine | Step | None:
        return latest_done(self.lines(), self.steps, is_casual=self.is_casual)

    @property
    def latest_change(self) -> int:
        """The last line of the log that Undo could reach, or 0."""
        return max((step.change for step in self.steps), default=0)

    @property
    def next_sequence(self) -> int:
        sequences = [line.sequence for line in self.all_lines] + [step.sequence for step in self.steps]
        return max(sequences, default=0) + 1


@dataclass
class SheetState:
    ref: SheetRef
    revision: str
    active_at: datetime | None
    setup_revision: str
    is_closed: bool
    is_postponed: bool
    sides: dict[int, SideState]
    lane: LaneSetting | None = None


@lru_cache(maxsize=4096)
def find_sheet(key: str) -> SheetRef:
    """The sheet with this key. Raises Sheet.DoesNotExist."""
    columns = ("id", "match", "match__week", "match__week__season")
    lane = ("lane__event__tournament", "lane__stage", "lane__number")
    pk, match, week, season, tournament, stage, first = Sheet.objects.values_list(*columns, *lane).get(
        key=key
    )
    return SheetRef(pk, key, match, week, season, tournament, games_before=first - 1 if stage else 0)


def load_sheet(ref: SheetRef, *, also_game: int | None = None) -> SheetState:
    """Read every total, and the rolls of each side's current game, of unfinished games and of `also_game`.

    Baker games have all their rolls read, for their bowlers' figures, and take one more query.
    Heads are read before rolls, so a write in between can only make an entry look stale, never fresh.
    Raises Sheet.DoesNotExist.
    """
    # A ref is remembered, and a restore can have given its id to another sheet.
    rows = list(_SIDES.filter(sheet=ref.id, sheet__key=ref.key))
    if not rows:
        raise Sheet.DoesNotExist
    sides = {
        row["id"]: SideState(
            id=row["id"],
            number=row["number"],
            head=row["head"],
            game_number=row["game_number"],
            chosen_position=row["chosen_position"],
            steps=[Step(**step) for step in row["steps"]],
            undone=row["undone"],
            is_casual=ref.is_casual,
        )
        for row in rows
    }
    lane = _add_lane(ref, sides, also_game) if ref.tournament_id else None
    if lane is None:
        _add_lines(sides, also_game)
    shared = rows[0]
    return SheetState(
        ref=ref,
        revision=shared["sheet__revision"],
        active_at=shared["sheet__active_at"],
        setup_revision=shared["sheet__setup_revision"],
        is_closed=bool(
            shared["match__is_closed"] or shared["team__season__is_archived"] or (lane and lane.lock)
        ),
        is_postponed=bool(shared["match__is_postponed"]),
        sides={side.number: side for side in sides.values()},
        lane=lane,
    )


def _add_lane(ref: SheetRef, sides: dict[int, SideState], also_game: int | None) -> LaneSetting:
    [side], lane, before = sides.values(), read_lane(ref.id), ref.games_before
    # A correction can leave a best-of with no need of the game that was next.
    side.game_number = max(min(side.game_number + before, lane.last_number), before + 1)
    _add_lines(sides, also_game and also_game + before)
    side.game_number -= before
    side.all_lines = [
        replace(line, number=line.number - before, is_withdrawn=lane.standings[line.game_id].is_withdrawn)
        for line in side.all_lines
        if line.game_id in lane.standings
    ]
    return lane


def _add_lines(sides: dict[int, SideState], also_game: int | None) -> None:
    rows = with_facts(_GAMES.filter(side__in=sides))
    games = [(game, more) for game, more in rows if game.status not in BESIDE_LINEUP]
    wanted = [
        game.id
        for game, (side, _, _, is_baker) in games
        if is_baker or game.total is None or game.number in (sides[side].game_number, also_game)
    ]
    baker = [game.id for game, (*_, is_baker) in games if is_baker]
    orders = orders_by_game(baker) if baker else {}
    rolls, sequences = defaultdict(list), defaultdict(list)
    for game_id, sequence, *columns in _ROLLS.filter(game__in=wanted):
        rolls[game_id].append(roll_of(*columns))
        sequences[game_id].append(sequence)
    for game, (side, scoring, name, _) in games:
        record = GameRecord.from_facts(game, tuple(rolls[game.id]))
        latest = max(sequences[game.id], default=0)
        name, order = name or "Vacant", orders.get(game.id)
        line = SheetLine(game.id, game.number, game.position, name, scoring, record, latest, order=order)
        sides[side].sequences[game.id] = sequences[game.id]
        sides[side].all_lines.append(line)
