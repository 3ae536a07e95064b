"""One evening of two players, in each format."""

import pytest

from scoring.readers import InvalidFile, read_games

RENEE = ["9 1", "10", "0 7", "8 1", "10", "10", "0 10", "6 0", "10", "10 7 3"]
OMAR = ["4 4", "7 3", "10", "9 0", "6 2", "8 2", "5 4", "10", "3 6", "8 1"]
NOTATION = "9/ X -7 81 X X -/ 6- X X7/"
SCORES = [("Renée", 162), ("Omar", 125)]


def card(first=RENEE, second=OMAR, names=("Renée", "Omar"), count="2"):
    frames = [frame for turn in zip(first, second, strict=True) for frame in turn]
    return "\n".join([count, *names, *frames]) + "\n"


CARD = card()
BY_PLAYER = "\n".join(["2", "Renée", "Omar", *RENEE, *OMAR]) + "\n"
GAME_PER_LINE = f"Renée: {NOTATION}\nOmar,{','.join(' '.join(OMAR).split())}\n"
BALL_PER_LINE = "".join(
    f"{name}\t{pins}\n"
    for turn in zip(RENEE, OMAR, strict=True)
    for name, frame in zip(("Renée", "Omar"), turn, strict=True)
    for pins in frame.split()
)
EVERY_FORMAT = {"card": CARD, "game per line": GAME_PER_LINE, "ball per line": BALL_PER_LINE}


def scores(content, **options):
    data = content.encode() if isinstance(content, str) else content
    return [(name, game.result) for name, game in read_games(data, **options)]


def faults(content, **options):
    with pytest.raises(InvalidFile) as caught:
        scores(content, **options)
    return str(caught.value)
