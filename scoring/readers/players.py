"""What the formats share: players, their names, and progress through them."""

import hashlib
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from scoring.errors import InvalidGame
from scoring.game import BowlingGame

MAX_PLAYERS = 1_000_000
TOO_MANY_PLAYERS = f"this file is too big: the limit is {MAX_PLAYERS:,} players"

Progress = Callable[[int, int], object]
_Item = TypeVar("_Item")
_REPORT_EVERY = 5000
_LABEL = re.compile(
    r"\b(?:name|player|bowler|frame|ball|lane|date|time|week|season|game|round|league|night|match)s?$",
    re.IGNORECASE,
)


class PlayerGame(NamedTuple):
    name: str
    game: BowlingGame


def name_key(name: str) -> str:
    """A key that is the same for two names that look the same."""
    return " ".join(unicodedata.normalize("NFC", name).split())


def name_mark(name: str) -> bytes:
    """Stands for `name_key` in little room, however long the name."""
    return hashlib.blake2s(name_key(name).encode(), digest_size=15).digest()


def used_twice(first_line: int) -> str:
    return f"this name is used twice (first on line {first_line}): give each bowler a different one"


def unfinished(game: BowlingGame) -> InvalidGame | None:
    """The error for a game that stops short, placed at the ball it lacks."""
    if game.next_ball is None:
        return None
    frame, ball = game.next_ball
    is_fill_ball = ball > 1 and (game.frames[-1].is_strike or game.frames[-1].is_spare)
    missing = "a fill ball is missing" if is_fill_ball else f"the game stops before ball {ball} of this frame"
    return InvalidGame(f"invalid number of frames: {missing}", frame, ball)


def is_label(name: str) -> bool:
    """Whether this stands where a name would, but belongs to a title or header: `Lane 7`, `Week: 3`."""
    return _LABEL.search(name) is not None


def reporting(items: Iterable[_Item], total: int, progress: Progress | None) -> Iterable[_Item]:
    """The same items, with `progress(done, total)` called now and then."""
    return items if progress is None else _report(items, total, progress)


def _report(items: Iterable[_Item], total: int, progress: Progress) -> Iterator[_Item]:
    for done, item in enumerate(items):
        if done % _REPORT_EVERY == 0:
            progress(done, total)
        yield item
    progress(total, total)
