"""A season's lineups, as places that a file's games can fill."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from leagues.core.queries.games import record_of, rolls_by_game
from leagues.exchange.spreadsheets import SheetGame
from leagues.models import Game, Match, Season, Side
from leagues.rules.facts import BESIDE_LINEUP
from leagues.rules.match.record import GameRecord
from leagues.rules.settings import MAX_LINEUP

DefaultLineups = Callable[[Match, Season], list[Game]]


class Unplaced(Exception):
    """Why a game has no place in the season."""


class NoRoom(Unplaced):
    """Its lineup is known, but is full."""


@dataclass
class Slot:
    """One game of one position in a lineup."""

    game: Game
    record: GameRecord
    claimed_by: SheetGame | None = None
    is_written: bool = False

    @property
    def is_beside(self) -> bool:
        return self.game.position > MAX_LINEUP

    @property
    def is_open(self) -> bool:
        return not (self.claimed_by or self.record.has_score)


class Lineup(NamedTuple):
    side: Side
    match: Match
    slots: dict[int, list[Slot]]
    """By game number."""


class Schedule:
    """The season's lineups, loaded a night at a time."""

    def __init__(self, season: Season, default_lineups: DefaultLineups) -> None:
        self._season, self._default_lineups = season, default_lineups
        self._matches: dict[datetime.date | int, list[Match]] = defaultdict(list)
        self._lineups: dict[int, list[Lineup]] = {}
        self._nights: dict[datetime.date | int, list[Lineup]] = {}
        matches = Match.objects.filter(week__season=season).select_related("week")
        for match in matches.prefetch_related("sides__team"):
            week = match.week
            keys: set[datetime.date | int] = {week.number, week.date, match.date or week.date}
            for key in keys:
                self._matches[key].append(match)

    def night(self, game: SheetGame) -> list[Lineup]:
        key = game.date or game.week or 0
        if key not in self._matches:
            raise Unplaced(f"the season has no match {f'on {key}' if game.date else f'in week {key}'}")
        if key not in self._nights:
            self._load([match for match in self._matches[key] if match.pk not in self._lineups])
            self._nights[key] = [each for match in self._matches[key] for each in self._lineups[match.pk]]
        return self._nights[key]

    def lineups_of(self, match: Match) -> list[Lineup]:
        return self._lineups[match.pk]

    def _load(self, matches: Sequence[Match]) -> None:
        stored = Game.objects.filter(side__match__in=matches).order_by("position")
        rolls = rolls_by_game(stored)
        by_side = defaultdict(list)
        for game in stored:
            by_side[game.side_id].append(game)
        for match in matches:
            sides = match.sides.all()
            if not all(any(game.status not in BESIDE_LINEUP for game in by_side[side.pk]) for side in sides):
                for game in self._default_lineups(match, self._season):
                    by_side[game.side_id].append(game)
            self._lineups[match.pk] = [Lineup(side, match, defaultdict(list)) for side in sides]
            for lineup in self._lineups[match.pk]:
                for game in by_side[lineup.side.pk]:
                    game.side = lineup.side
                    lineup.slots[game.number].append(Slot(game, record_of(game, rolls.get(game.pk, ()))))
