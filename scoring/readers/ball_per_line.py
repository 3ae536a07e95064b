"""A ball on each line: `Name<tab or spaces>pins`. Players may take turns in any order."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from scoring.errors import InvalidGame
from scoring.game import BowlingGame
from scoring.notation import is_mark
from scoring.positions import FRAMES
from scoring.readers.cells import read_cell, split_cells, unquote, whole_numbers
from scoring.readers.faults import Fault, InvalidFile, refusal
from scoring.readers.lines import SAMPLE_LINES, Lines
from scoring.readers.players import (
    MAX_PLAYERS,
    TOO_MANY_PLAYERS,
    PlayerGame,
    Progress,
    is_label,
    name_key,
    reporting,
    unfinished,
)

MAX_BALLS = 2 * FRAMES + 1

_MOST_WORDS_IN_NAME = 3
_NAME_AND_BALL = re.compile(r"(.*)[\s,;:]([^\s,;:]+)")


def resembles_ball(line: str) -> bool:
    name, ball = _split(line)
    return bool(name) and is_mark(ball)


def read_ball_lines(lines: Lines, *, scoring: str, progress: Progress | None) -> list[PlayerGame]:
    indexes = range(_count_titles(lines), len(lines.content))
    players: dict[str, PlayerGame] = {}
    error = InvalidFile(_read(lines, reporting(indexes, len(indexes), progress), scoring, players))
    if error.faults:
        raise error
    return list(players.values())


def _read(
    lines: Lines, indexes: Iterable[int], scoring: str, players: dict[str, PlayerGame]
) -> Iterator[Fault]:
    """Add each ball to its game in `players`, and yield the faults."""
    last_at: dict[str, int] = {}
    # After a bad ball a player's later ones have no sure frame, so they are not judged.
    stopped: set[str] = set()
    for index in indexes:
        name, ball = _split(lines.content[index])
        if not name:
            yield Fault("expected a name and one ball, as in 'Kim 7'", lines.number(index))
            continue
        key = name_key(name)
        if key in stopped:
            continue
        if key not in players:
            if len(players) == MAX_PLAYERS:
                raise refusal(TOO_MANY_PLAYERS)
            players[key] = PlayerGame(name, BowlingGame(scoring=scoring))
        game = players[key].game
        last_at[key] = index
        try:
            game.roll(read_cell(game, ball))
        except InvalidGame as illegal:
            stopped.add(key)
            yield Fault(illegal.reason, lines.number(index), name, illegal.frame)
    for key, (name, game) in players.items():
        if key not in stopped and (error := unfinished(game)):
            yield Fault(error.reason, lines.number(last_at[key]), name, error.frame)


def _split(line: str) -> tuple[str, str]:
    match = _NAME_AND_BALL.fullmatch(line)
    if not match:
        return "", line
    return unquote(match[1].rstrip().rstrip(" \t,;:")), whole_numbers(unquote(match[2]))


def _count_titles(lines: Lines) -> int:
    """How many opening lines are no one's ball. `Lane 7` reads like one, but has no game after it."""
    opening = [_split(line) for line in lines.content[:SAMPLE_LINES]]
    uses = Counter(name_key(name) for name, _ in opening if name)
    for index, (name, ball) in enumerate(opening[:-1]):
        if uses[name_key(name)] > 1:
            return index
        is_like_name = 0 < len(split_cells(name)) <= _MOST_WORDS_IN_NAME and not is_label(name)
        if is_like_name and is_mark(ball) and not lines.follows_gap(index + 1):
            return index
    return 0
