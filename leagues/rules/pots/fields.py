"""The pots in which a whole field is ranked: high scores, eliminators and mystery doubles."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from leagues.rules.pots.facts import Draw, PotTerms, Scores

Side = tuple[int, ...]
"""One bowler, or a pair."""


class Field(NamedTuple):
    """`totals` are of those who are still in, and count only the games that are known.

    An eliminator also has its `lines` so far, the `lives` left, and after how many games each went `out`.
    """

    totals: Mapping[Side, int]
    is_decided: bool
    lines: Sequence[int] = ()
    lives: Mapping[int, int] = {}
    out: Mapping[int, int] = {}


def high_field(terms: PotTerms, scores: Scores) -> Field:
    totals: dict[Side, int] = {
        (player,): sum(sorted(_known(games), reverse=True)[: terms.best]) for player, games in scores.items()
    }
    return Field(totals, all(None not in games for games in scores.values()))


def doubles_field(draw: Draw, scores: Scores) -> Field:
    pairs = [tuple(filter(None, pair)) for pair in draw]
    totals = {pair: sum(sum(_known(scores[player])) for player in pair) for pair in pairs}
    return Field(totals, all(None not in scores[player] for pair in pairs for player in pair))


def eliminator_field(terms: PotTerms, scores: Scores, games: int) -> Field:
    """Its totals are the scores of the game that it has reached."""
    lives = dict.fromkeys(scores, terms.lives)
    lines: list[int] = []
    out: dict[int, int] = {}
    for game in range(games):
        still_in = [player for player in scores if player not in out]
        pins = {player: score for player in still_in if (score := scores[player][game]) is not None}
        if not pins or len(pins) < len(still_in) or game == games - 1:
            break
        lines.append(_line(sorted(pins.values())))
        for player in (player for player in still_in if pins[player] < lines[-1]):
            lives[player] -= 1
            if not lives[player]:
                out[player] = game + 1
    totals: dict[Side, int] = {(player,): pins.get(player, 0) for player in still_in}
    return Field(totals, len(pins) == len(still_in), lines, lives, out)


def _line(scores: Sequence[int]) -> int:
    """The median, rounded up."""
    return (scores[(len(scores) - 1) // 2] + scores[len(scores) // 2] + 1) // 2


def _known(games: Sequence[int | None]) -> list[int]:
    return [pins for pins in games if pins is not None]
