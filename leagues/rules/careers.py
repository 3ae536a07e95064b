"""A bowler's figures over any run of nights. They add up, so a career is the sum of its seasons."""

import datetime
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from leagues.rules.averages import Pinfall
from leagues.rules.settings import MAX_GAMES_A_NIGHT
from scoring import BowlingGame
from scoring.positions import RACK, SPARE, STRIKE
from scoring.stats import Stats, Tally

USUAL_SERIES = 3
_GOOD_GAME = 200
_GOOD_SERIES = 600

Pins = frozenset[int]


class Night(NamedTuple):
    """The finished games of one sitting, by their number in it."""

    date: datetime.date
    totals: Mapping[int, int]
    match: int | None = None
    is_usual_length: bool = True

    @property
    def pinfall(self) -> Pinfall:
        return Pinfall.of(self.totals.values())

    def series(self, length: int) -> int | None:
        numbers = range(1, length + 1)
        return (
            sum(self.totals[n] for n in numbers)
            if self.is_usual_length and all(n in self.totals for n in numbers)
            else None
        )


class Leave(NamedTuple):
    pins: Pins
    tally: Tally
    cost: int


@dataclass(frozen=True)
class Figures:
    """What some games add up to.

    `pinfall` includes what was `carried` in. `high_series` is by the number of games in a series.
    """

    pinfall: Pinfall
    carried: Pinfall
    high_game: int | None
    high_series: Mapping[int, int]
    games_200: int
    series_600: int
    by_game_number: Mapping[int, Pinfall]
    stats: Stats
    costs: Counter[Pins]

    @classmethod
    def of(
        cls,
        nights: Sequence[Night],
        games: Sequence[BowlingGame],
        *,
        series_length: int,
        carried: Pinfall,
        highs: tuple[int, int] = (0, 0),
    ) -> Self:
        """The figures of these nights. `games` are those of their games that were entered ball by ball.

        `highs` are the game and series that were carried in.
        """
        carried_game, carried_series = highs
        totals = [total for night in nights for total in night.totals.values()]
        series = [pins for night in nights if (pins := night.series(series_length)) is not None]
        costs: Counter[Pins] = Counter()
        for game in games:
            for leave, cost in missed_spares(game):
                costs[leave] += cost
        return cls(
            pinfall=carried.plus(Pinfall.of(totals)),
            carried=carried,
            high_game=max([carried_game, *totals]) if carried_game or totals else None,
            high_series={series_length: max([carried_series, *series])} if carried_series or series else {},
            games_200=sum(total >= _GOOD_GAME for total in totals),
            series_600=sum(pins >= _GOOD_SERIES for pins in series) if series_length == USUAL_SERIES else 0,
            by_game_number=_by_number(
                (number, Pinfall(total, 1)) for night in nights for number, total in night.totals.items()
            ),
            stats=Stats.of(games),
            costs=costs,
        )

    @classmethod
    def total(cls, parts: Sequence["Figures"]) -> Self:
        return cls(
            pinfall=Pinfall.total(part.pinfall for part in parts),
            carried=Pinfall.total(part.carried for part in parts),
            high_game=max((part.high_game for part in parts if part.high_game is not None), default=None),
            # In rising order, so that each length ends on its highest.
            high_series=dict(sorted(item for part in parts for item in part.high_series.items())),
            games_200=sum(part.games_200 for part in parts),
            series_600=sum(part.series_600 for part in parts),
            by_game_number=_by_number(item for part in parts for item in part.by_game_number.items()),
            stats=sum((part.stats for part in parts), Stats()),
            costs=sum((part.costs for part in parts), Counter()),
        )

    def commonest_leaves(self, count: int) -> list[Leave]:
        leaves = self.stats.leaves
        ranked = sorted(leaves, key=lambda pins: (-leaves[pins].chances, sorted(pins)))
        return [self._leave(pins) for pins in ranked[:count]]

    @property
    def costliest_leave(self) -> Leave | None:
        worst = min(self.costs, key=lambda pins: (-self.costs[pins], sorted(pins)), default=None)
        return None if worst is None else self._leave(worst)

    def _leave(self, pins: Pins) -> Leave:
        return Leave(pins, self.stats.leaves[pins], self.costs[pins])


def _by_number(entries: Iterable[tuple[int, Pinfall]]) -> dict[int, Pinfall]:
    grouped: dict[int, list[Pinfall]] = {}
    for number, pinfall in entries:
        if number <= MAX_GAMES_A_NIGHT:
            grouped.setdefault(number, []).append(pinfall)
    return {number: Pinfall.total(grouped[number]) for number in sorted(grouped)}


def missed_spares(game: BowlingGame) -> Iterator[tuple[Pins, int]]:
    """Each recorded leave that was missed, with the pins that making it would have added to the game.

    A fill ball that was never earned is taken to match the frame's first ball.
    """
    rolls = game.rolls
    pins = [roll.pins for roll in rolls]
    index = 0
    for frame in game.frames:
        for ball, mark in enumerate(frame.marks):
            leave = rolls[index - 1].leave
            if leave and ball and mark != SPARE and frame.marks[ball - 1] not in (STRIKE, SPARE):
                first = pins[index - 1]
                made = BowlingGame([*pins[:index], RACK - first, *pins[index + 1 :]], game.scoring)
                if not made.is_finished:
                    made.roll(first)
                yield leave, made.score - game.score
            index += 1


def running_pinfall(parts: Iterable[Pinfall], start: Pinfall) -> Iterator[Pinfall]:
    for part in parts:
        start = start.plus(part)
        yield start
