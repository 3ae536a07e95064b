"""Generated games that look bowled: likely leaves, and spares made about as often as in a real league."""

from collections.abc import Mapping
from random import Random

from scoring import BowlingGame, Roll, is_split

# Leaves of a right-handed bowler, with rough weights for a good and for a poor first ball.
_POCKET_LEAVES: Mapping[tuple[int, ...], int] = {
    (10,): 30, (7,): 12, (4,): 9, (5,): 6, (2,): 6, (6,): 6, (9,): 4, (8,): 3, (3,): 3, (6, 10): 9, (4, 7): 6,
    (3, 6): 4, (2, 8): 3, (3, 10): 4, (5, 7): 2, (4, 6): 1, (7, 10): 1, (3, 6, 10): 6, (2, 4, 5): 4,
}  # fmt: skip
_STRAY_LEAVES: Mapping[tuple[int, ...], int] = {
    (1, 2): 6, (1, 3): 6, (1, 2, 4): 9, (1, 3, 6): 9, (1, 2, 10): 3, (1, 2, 4, 7): 6, (1, 3, 6, 10): 6,
    (2, 4, 5, 8): 5, (3, 5, 6, 9): 3, (1, 2, 4, 10): 3, (4, 6, 7, 10): 2, (6, 7, 10): 2, (4, 7, 10): 2,
    (1, 2, 4, 7, 8): 3, (1, 3, 5, 6, 9, 10): 2, (1, 2, 3, 4, 5, 7, 8): 1,
}  # fmt: skip
_MIRROR = {1: 1, 2: 3, 3: 2, 4: 6, 5: 5, 6: 4, 7: 10, 8: 9, 9: 8, 10: 7}


def typed_total(chance: Random, average: float) -> int:
    return min(max(round(chance.gauss(average, 24)), 60), 299)


def bowl_game(
    chance: Random, average: float, *, scoring: str = "standard", frames: int = 10, left_handed: bool = False
) -> BowlingGame:
    """So many frames, with the pins left by every ball, by someone who scores about `average`."""
    skill = min(max((average - 100) / 120, 0), 1)
    game = BowlingGame(scoring=scoring)
    while game.next_ball and game.next_ball[0] <= frames:
        if game.is_full_rack:
            leave = frozenset(_MIRROR[pin] if left_handed else pin for pin in _first_ball(chance, skill))
        else:
            leave = _spare_attempt(chance, skill, game.standing or frozenset())
        game.roll(Roll(game.pins_standing - len(leave), leave=leave))
    return game


def _first_ball(chance: Random, skill: float) -> tuple[int, ...]:
    if chance.random() < 0.07 + 0.49 * skill:
        return ()
    leaves = _POCKET_LEAVES if chance.random() < 0.35 + 0.57 * skill else _STRAY_LEAVES
    return chance.choices(list(leaves), list(leaves.values()))[0]


def _spare_attempt(chance: Random, skill: float, standing: frozenset[int]) -> frozenset[int]:
    odds = (0.32 + 0.6 * skill) * 0.87 ** (len(standing) - 1)
    if is_split(standing):
        odds *= 0.2
    elif standing & {7, 10}:
        odds *= 0.9
    if chance.random() < odds:
        return frozenset()
    pins = sorted(standing)
    return frozenset([chance.choice(pins), *(pin for pin in pins if chance.random() < 0.3)])
