"""How evenly a draw of brackets has spread the first round's opponents."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from leagues.rules.pots.facts import Draw


class Repeats(NamedTuple):
    """The most times that any two meet, and a number that no draw with these places and byes could beat."""

    worst: int
    least_possible: int


def repeats_in(draw: Draw) -> Repeats:
    pairs = (frozenset(pair) for places in draw for pair in zip(places[::2], places[1::2], strict=True))
    met = Counter(pair for pair in pairs if None not in pair)
    matches = Counter(who for pair in met.elements() for who in pair)
    worst, fewest_first = max(met.values(), default=0), sorted(matches.values())
    return Repeats(worst, bisect_left(range(worst), True, key=lambda times: _would_do(times, fewest_first)))


def _would_do(times: int, matches: Sequence[int]) -> bool:
    """Whether the busiest few, for any few, could find opponents and meet none more than so many times.

    This is the Erdős-Gallai condition. `matches` has each bowler's number of them, the fewest first.
    """
    sums = [0, *accumulate(matches)]
    for rest in range(len(matches)):
        busiest = len(matches) - rest
        most_each = busiest * times
        small = bisect_left(matches, most_each, hi=rest)
        from_the_rest = sums[small] + (rest - small) * most_each
        if sums[-1] - sums[rest] > most_each * (busiest - 1) + from_the_rest:
            return False
    return True
