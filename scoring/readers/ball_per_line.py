"""A ball on each line: `Name<tab or spaces>pins`. Players may take turns in any order."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from scoring.errors import InvalidGame
from scoring.game import BowlingGame
from scoring.notation import is_mark
from scoring.positions import FRAMES
from scoring.readers.cells import read_cell, split_cells, unpadded, unquote, whole_numbers
from scoring.readers.faults import Fault, refusal, until_a_fault
from scoring.readers.lines import Lines
from scoring.readers.players import (
    MAX_PLAYERS,
    TOO_MANY_PLAYERS,
    PlayerGame,
    Progress,
    is_label,
    name_key,
    name_mark,
    reporting,
    unfinished,
)

MAX_BALLS = 2 * FRAMES + 1

_MOST_WORDS_IN_NAME = 3
_NAME_AND_BALL = re.compile(r"(.*)[\s,;:]([^\s,;:]+)")


def resembles_ball(line: str) -> bool:
    name, ball = _split(line)
    return bool(name) and is_mark(ball)


@dataclass(slots=True)
class _Player:
    """After a bad ball there is no `game`, as the later ones have no sure frame and are not judged."""

    first_at: int
    last_at: int
    game: BowlingGame | None


def read_ball_lines(lines: Lines, *, scoring: str, progress: Progress | None) -> Iterator[PlayerGame]:
    indexes = range(_count_titles(lines), len(lines.content))
    return until_a_fault(_read(lines, reporting(indexes, len(indexes), progress), scoring))


def _read(lines: Lines, indexes: Iterable[int], scoring: str) -> Iterator[PlayerGame | Fault]:
    players: dict[bytes, _Player] = {}
    for index in indexes:
        name, ball = _split(lines.content[index])
        if not name:
            yield Fault("expected a name and one ball, as in 'Kim 7'", lines.number(index))
            continue
        if (player := players.get(mark := name_mark(name))) is None:
            if len(players) == MAX_PLAYERS:
                raise refusal(TOO_MANY_PLAYERS)
            player = players[mark] = _Player(index, index, BowlingGame(scoring=scoring))
        if game := player.game:
            player.last_at = index
            try:
                game.roll(read_cell(game, ball))
            except InvalidGame as illegal:
                player.game = None
                yield Fault(illegal.reason, lines.number(index), name, illegal.frame)
    for player in players.values():
        if game := player.game:
            player.game = None  # Whoever takes it may add to its size.
            name, _ = _split(lines.content[player.first_at])
            error = unfinished(game)
            yield (
                Fault(error.reason, lines.number(player.last_at), name, error.frame)
                if error
                else PlayerGame(name, game)
            )


def _split(line: str) -> tuple[str, str]:
    match = _NAME_AND_BALL.fullmatch(line)
    if not match:
        return "", line
    return unquote(match[1].rstrip().rstrip(" \t,;:")), unpadded(whole_numbers(unquote(match[2])))


def _count_titles(lines: Lines) -> int:
    """How many opening lines are no one's ball. `Lane 7` reads like one, but has no game after it."""
    opening = [_split(line) for line in lines.head]
    uses = Counter(name_key(name) for name, _ in opening if name)
    for index, (name, ball) in enumerate(opening[:-1]):
        if uses[name_key(name)] > 1:
            return index
        is_like_name = 0 < len(split_cells(name)) <= _MOST_WORDS_IN_NAME and not is_label(name)
        if is_like_name and is_mark(ball) and not lines.follows_gap(index + 1):
            return index
    return 0
