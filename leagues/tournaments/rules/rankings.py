"""How entries stand after qualifying or a stage, and who goes on from there."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from leagues.rules.pots.prizes import place_of_each


class Ranking(NamedTuple):
    """`places` runs from the best down, with those who are level in the order in which they entered.

    `totals` are what a later stage may carry. The places of those who are `decided` can no longer move.
    """

    places: Mapping[str, int]
    totals: Mapping[str, int]
    is_over: bool
    decided: Collection[str] = ()

    @classmethod
    def by_total(cls, totals: Mapping[str, int], *, is_over: bool) -> "Ranking":
        return cls(place_of_each(totals), totals, is_over, totals if is_over else ())

    @classmethod
    def in_order(cls, order: Sequence[str], totals: Mapping[str, int], *, is_over: bool) -> "Ranking":
        places = {entry: place for place, entry in enumerate(order, 1)}
        return cls(places, totals, is_over, places if is_over else ())


class Cut(NamedTuple):
    """Those who are `due` in a stage as things stand, by seed. `level` are tied for its last place."""

    due: Sequence[str]
    level: Sequence[str] = ()
    needs_roll_off: bool = False


def cut(before: Ranking, keep: int, roll_off: Sequence[str], passed_over: Collection[str]) -> Cut:
    """A roll-off holds only if all who are level took part in it."""
    order = [entry for entry in before.places if entry not in passed_over]
    if len(order) <= keep or before.places[order[keep - 1]] != before.places[order[keep]]:
        return Cut(order[:keep])
    level = [entry for entry in order if before.places[entry] == before.places[order[keep]]]
    if not set(level) <= set(roll_off):
        return Cut(order[:keep], level, needs_roll_off=True)
    level.sort(key=roll_off.index)
    clear = [entry for entry in order if before.places[entry] < before.places[order[keep]]]
    return Cut([*clear, *level][:keep], level)


def left_behind(before: Ranking, seeds: Collection[str]) -> dict[str, int]:
    """The places of those who did not go on. They keep their order, below all who did."""
    behind = place_of_each({entry: -place for entry, place in before.places.items() if entry not in seeds})
    return {entry: len(seeds) + place for entry, place in behind.items()}
