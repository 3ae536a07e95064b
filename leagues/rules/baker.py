"""Baker games, in which a team takes the frames of one game in turn."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scoring import BowlingGame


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
