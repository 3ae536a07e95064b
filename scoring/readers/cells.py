"""Balls as people and spreadsheets write them in a line."""

import re

from scoring.game import BowlingGame
from scoring.notation import normalise
from scoring.positions import FRAMES, RACK, STRIKE
from scoring.rolls import Roll

_CELL = re.compile(r'[^\s,;|"]+')
_NEEDLESS_DECIMALS = re.compile(r"(?<=\d)\.0+(?![\d.])")
_BALL_SIGNS = re.compile(r"[-\dXFS/().①-⑨]+")
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')


def whole_numbers(text: str) -> str:
    """The text with `10.0` written as `10`."""
    return _NEEDLESS_DECIMALS.sub("", text) if "." in text else text


def unpadded(ball: str) -> str:
    """One ball's `08` as `8`. Only where a cell holds one ball, as a frame's `08` is a miss and then 8."""
    return ball[1] if len(ball) == 2 and ball[0] == "0" and ball[1].isdigit() else ball


def split_cells(text: str) -> list[str]:
    """The words or cells of a line of balls."""
    return _CELL.findall(whole_numbers(text))


def resembles_balls(cell: str) -> bool:
    """Whether a cell is made of the signs that balls are written with, rightly or wrongly."""
    return _BALL_SIGNS.fullmatch(normalise(cell)) is not None


def resembles_joined_game(cell: str) -> bool:
    """Whether a cell is a game written with no gaps, but for a slip or two."""
    signs = sum(map(len, _BALL_SIGNS.findall(normalise(cell))))
    return signs >= max(FRAMES, 0.75 * len(cell))


def read_cell(game: BowlingGame, cell: str) -> Roll:
    """The next ball of `game`. Standing alone, X is only a way to write 10, even after a gutter ball."""
    return game.read_mark(str(RACK) if normalise(cell) == STRIKE else cell)


def split_quoted(text: str) -> tuple[str, str] | None:
    """The content of the quoted cell that `text` starts with, and what follows it."""
    match = _QUOTED.match(text)
    return (match[1].replace('""', '"'), text[match.end() :].lstrip(" ")) if match else None


def unquote(text: str) -> str:
    quoted = split_quoted(text)
    return quoted[0].strip() if quoted and not quoted[1] else text
