"""Baker games, in which a team takes the frames of one game in turn."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from scoring import BowlingGame
from scoring.positions import FRAMES

TEAM_SIZES = range(2, 9)
USUAL_SIZE = 5


class Turn(NamedTuple):
    """From this `ball` of this `frame` on, a `place` in the order is this player's. Places count from 1."""

    place: int
    frame: int
    ball: int
    player: int


def starting_turns(order: Sequence[int]) -> list[Turn]:
    return [Turn(place, 1, 1, player) for place, player in enumerate(order, 1)]


def place_in_frame(turns: Sequence[Turn], frame: int) -> int:
    return (frame - 1) % max(turn.place for turn in turns) + 1


def thrower(turns: Sequence[Turn], frame: int, ball: int) -> int:
    """Whose ball this is."""
    place = place_in_frame(turns, frame)
    return max(
        turn for turn in turns if turn.place == place and (turn.frame, turn.ball) <= (frame, ball)
    ).player


def throwers(turns: Sequence[Turn], game: BowlingGame) -> list[int]:
    """Who threw each ball that has been bowled."""
    return [thrower(turns, frame, ball) for frame, ball in _balls(game)]


def turns_for(order: Sequence[int], game: BowlingGame, thrown_by: Sequence[int]) -> list[Turn]:
    """The turns under which a team that began in this `order` had each ball `thrown_by` these players."""
    turns = starting_turns(order)
    for (frame, ball), player in zip(_balls(game), thrown_by, strict=True):
        if thrower(turns, frame, ball) != player:
            turns = with_turn(turns, Turn(place_in_frame(turns, frame), frame, ball, player))
    return turns


def with_turn(turns: Sequence[Turn], new: Turn) -> list[Turn]:
    """In place of any that gives the same place from the same ball."""
    return [*(turn for turn in turns if turn._replace(player=new.player) != new), new]


def _balls(game: BowlingGame) -> Iterator[tuple[int, int]]:
    return ((frame.number, ball) for frame in game.frames for ball in range(1, len(frame.rolls) + 1))


def order_at(turns: Sequence[Turn], frame: int, ball: int) -> list[int]:
    """Who has each place as this ball comes up."""
    in_force = {turn.place: turn.player for turn in sorted(turns) if (turn.frame, turn.ball) <= (frame, ball)}
    return list(in_force.values())


def last_order(turns: Sequence[Turn]) -> list[int]:
    """The order as the game ends, with which the next one begins."""
    return order_at(turns, FRAMES + 1, 1)


def likeliest_turns(game: BowlingGame, thrown_by: Sequence[int]) -> list[Turn]:
    """The turns of a game whose order is not known: those that need the fewest bowlers and substitutions."""
    leaders = [player for (_, ball), player in zip(_balls(game), thrown_by, strict=True) if ball == 1]
    sizes = sorted(TEAM_SIZES, key=lambda size: size != USUAL_SIZE)
    return min((turns_for(leaders[:size], game, thrown_by) for size in sizes), key=len)


def open_balls(game: BowlingGame) -> list[tuple[int, int]]:
    """Those that can be given to someone: the ones bowled, the next, and the first of each later frame."""
    if not game.next_ball:
        return list(_balls(game))
    return [
        *_balls(game),
        game.next_ball,
        *((frame, 1) for frame in range(game.next_ball[0] + 1, FRAMES + 1)),
    ]


def substituted(turns: Sequence[Turn], frame: int, ball: int, player: int) -> list[Turn]:
    """The turns once this player has the place from this ball to the end of the game."""
    place = place_in_frame(turns, frame)
    kept = [turn for turn in turns if turn.place != place or (turn.frame, turn.ball) < (frame, ball)]
    return _without_repeats([*kept, Turn(place, frame, ball, player)])


def reassigned(turns: Sequence[Turn], game: BowlingGame, frame: int, ball: int, player: int) -> list[Turn]:
    """The turns once just this ball is this player's. The place then goes back, if only for the next game."""
    place = place_in_frame(turns, frame)
    has_ended = frame <= len(game.frames) and (frame, ball + 1) not in open_balls(game)
    after = (frame + 1, 1) if has_ended else (frame, ball + 1)
    back = Turn(place, *after, order_at(turns, *after)[place - 1])
    return _without_repeats(with_turn(with_turn(turns, back), Turn(place, frame, ball, player)))


def _without_repeats(turns: Sequence[Turn]) -> list[Turn]:
    return [next(same) for _, same in groupby(sorted(turns), key=lambda turn: (turn.place, turn.player))]


def following(later: Sequence[int], old: Sequence[int], new: Sequence[int]) -> list[int]:
    """A later game's order, once an earlier one ends in a `new` order.

    One that was given an order of its own keeps it, and takes only the substitutes.
    """
    if later == old:
        return list(new)
    swaps = {out: sub for out, sub in zip(old, new, strict=False) if out not in new and sub not in later}
    return [swaps.get(player, player) for player in later]


class Order(NamedTuple):
    """One game's turns, and the id and name of each bowler in them."""

    turns: tuple[Turn, ...]
    bowlers: tuple[tuple[int, str], ...]

    def name_at(self, frame: int, ball: int) -> str:
        return dict(self.bowlers)[thrower(self.turns, frame, ball)]

    def for_next_game(self) -> "Order":
        return self._replace(turns=tuple(starting_turns(last_order(self.turns))))


@dataclass
class FrameFigures:
    name: str
    frames: int = 0
    strikes: int = 0
    spares: int = 0

    @property
    def fill_percent(self) -> float | None:
        return 100 * (self.strikes + self.spares) / self.frames if self.frames else None


def frame_figures(games: Iterable[tuple[Order, BowlingGame]]) -> dict[int, FrameFigures]:
    """By player, for those who have a frame.

    A frame counts once, for whoever threw the ball that made it a strike, a spare or open. So the tenth's
    extra balls count for nothing, and a frame that was shared is the second bowler's.
    """
    figures: dict[int, FrameFigures] = {}
    for order, game in games:
        for frame in game.frames:
            ball = 1 if frame.is_strike else 2
            if len(frame.rolls) >= ball:
                player = thrower(order.turns, frame.number, ball)
                own = figures.setdefault(player, FrameFigures(dict(order.bowlers)[player]))
                own.frames += 1
                own.strikes += frame.is_strike
                own.spares += frame.is_spare
    return figures


def everyones_figures(games: Sequence[tuple[Order, BowlingGame]]) -> list[FrameFigures]:
    """In the order in which they first appear, frames or none, so that no ball moves a row."""
    figures = frame_figures(games)
    names = dict(bowler for order, _ in games for bowler in order.bowlers)
    return [figures.get(player) or FrameFigures(name) for player, name in names.items()]


def best_first(figures: Iterable[FrameFigures]) -> list[FrameFigures]:
    return sorted(figures, key=lambda own: (-(own.fill_percent or 0), -own.strikes, -own.frames, own.name))
