"""Places, and the prizes that go with them. Each is rounded once, as the last step."""

import math
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple, TypeVar

from leagues.rules.money.facts import PlacePrize
from leagues.rules.pots.facts import UP

_Who = TypeVar("_Who")


class Win(NamedTuple):
    """One bowler's prize. The `level` who share a place pool its prizes, and a pair's is halved."""

    amount: int
    place: int
    level: int
    pooled: Fraction
    score: int
    bracket: int | None = None
    partner: int | None = None


def exact_prizes(prizes: Sequence[PlacePrize], taken: int) -> list[Fraction]:
    return [
        Fraction(prize.amount) if prize.percent is None else taken * Fraction(prize.percent) / 100
        for prize in prizes
    ]


def places_of(scores: Mapping[_Who, int]) -> Iterator[tuple[int, list[_Who]]]:
    """Each place, the highest score first, with those who share it: 1, 2, 2, 4."""
    place = 1
    for _, group in groupby(sorted(scores, key=lambda who: -scores[who]), scores.__getitem__):
        level = list(group)
        yield place, level
        place += len(level)


def place_of_each(scores: Mapping[_Who, int]) -> dict[_Who, int]:
    return {who: place for place, level in places_of(scores) for who in level}


def share_prizes(
    scores: Mapping[_Who, int], prizes: Sequence[Fraction], *, unit: int, rounding: str, among: int = 1
) -> dict[_Who, Win]:
    """What each wins, leaving out those who win nothing. Each prize is split `among` so many people."""
    wins: dict[_Who, Win] = {}
    for place, level in places_of(scores):
        pooled = sum(prizes[place - 1 : place - 1 + len(level)], Fraction())
        units = pooled / (len(level) * among * unit)
        if amount := unit * (math.ceil(units) if rounding == UP else math.floor(units)):
            wins |= {who: Win(amount, place, len(level), pooled, scores[who]) for who in level}
    return wins
