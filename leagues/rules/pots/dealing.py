"""Deal brackets and pairs. The same entries and seed must give the same draw in every release.

So chance comes only from `Random.random`, the one method whose results Python promises to keep.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from heapq import heapify, heapreplace
from random import Random

from leagues.rules.pots.facts import BRACKETS, PLACES, Draw, PotFacts

_BYE = -1
_SHUFFLES = 3
_TRIES_AT_ONCE = 20
_TRIES_FOR_EACH_PLACE = 40
_TRIES_AT_LEAST = 20_000


def brackets_filled(bought: Collection[int], *, byes: bool) -> int:
    """The most brackets that these entries make."""
    possible = range(1, sum(bought) // _needed(byes) + 1)
    return bisect_left(possible, True, key=lambda count: _short_of(count, bought, byes) > 0)


def entries_to_next(bought: Collection[int], *, byes: bool) -> int:
    """How many more would fill another. They must come from bowlers who are not yet in every bracket."""
    return _short_of(brackets_filled(bought, byes=byes) + 1, bought, byes)


def _short_of(count: int, bought: Collection[int], byes: bool) -> int:
    return _needed(byes) * count - sum(min(each, count) for each in bought)


def _needed(byes: bool) -> int:
    return PLACES - 1 if byes else PLACES


def is_cancelled(pot: PotFacts) -> bool:
    """Whether it closed with no draw, though its entries would make one."""
    if pot.is_selling or pot.draw or not pot.terms.is_drawn:
        return False
    if pot.terms.kind == BRACKETS:
        return brackets_filled(pot.entries.values(), byes=pot.terms.byes) > 0
    return len(pot.entries) > 1


def dealt(pot: PotFacts, seed: int, codes: Mapping[int, str]) -> PotFacts:
    """The pot with the draw that this seed gives."""
    draw, entries = deal(pot, seed, codes), _in_order(pot, codes)
    return pot._replace(entries=entries, seed=seed, draw=draw, times_dealt=pot.times_dealt + bool(draw))


def _in_order(pot: PotFacts, codes: Mapping[int, str]) -> dict[int, int]:
    """By the bowlers' ids in files, which are the same on any site and in whatever order they bought."""
    return {player: pot.entries[player] for player in sorted(pot.entries, key=codes.__getitem__)}


def deal(pot: PotFacts, seed: int, codes: Mapping[int, str]) -> Draw:
    entries = _in_order(pot, codes)
    players = list(entries)
    if pot.terms.kind == BRACKETS:
        draw = deal_brackets(list(entries.values()), seed, byes=pot.terms.byes)
    else:
        draw = deal_pairs(len(players), seed)
    return [[None if each is None else players[each] for each in places] for places in draw]


def deal_pairs(entrants: int, seed: int) -> Draw:
    """Entrants are numbered from 0. An odd one is left out."""
    order = _shuffled(entrants, Random(seed))
    return [order[first : first + 2] for first in range(0, entrants - 1, 2)]


def deal_brackets(bought: Sequence[int], seed: int, *, byes: bool) -> Draw:
    """Entrants are numbered from 0, in the order of `bought`."""
    if not (count := brackets_filled(bought, byes=byes)):
        return []
    chance = Random(seed)
    kept = _kept(bought, count, chance)
    entries = [who for who in _shuffled(len(kept), chance) for _ in range(kept[who])]
    entries += [_BYE] * (PLACES * count - len(entries))
    # Nobody holds more than there are brackets, so dealing round the table gives none of them two.
    table = _Table([who for bracket in range(count) for who in entries[bracket::count]], chance)
    table.spread()
    return [[None if who == _BYE else who for who in table.bracket(number)] for number in range(count)]


def _shuffled(count: int, chance: Random) -> list[int]:
    return sorted(range(count), key=lambda _: chance.random())


def _kept(bought: Sequence[int], count: int, chance: Random) -> list[int]:
    """Refunds come one at a time from whoever then holds most, and by lot among equals."""
    kept = [min(each, count) for each in bought]
    most_first = [(-each, chance.random(), who) for who, each in enumerate(kept)]
    heapify(most_first)
    for _ in range(sum(kept) - PLACES * count):
        *_, who = most_first[0]
        kept[who] -= 1
        heapreplace(most_first, (-kept[who], chance.random(), who))
    return kept


class _Table:
    """Every bracket's places, end to end. Places 0 and 1 meet, then 2 and 3, and so on."""

    def __init__(self, places: list[int], chance: Random) -> None:
        self._places, self._chance = places, chance
        self._met = Counter(map(self._meeting_at, range(0, len(places), 2)))
        held = Counter(places)
        bowlers = len(held.keys() - {_BYE})
        self._fair_share = {who: -(-count // (bowlers - (who != _BYE))) for who, count in held.items()}

    def bracket(self, number: int) -> list[int]:
        return self._places[number * PLACES : (number + 1) * PLACES]

    def spread(self) -> None:
        """Shuffle, then go on swapping the places of those who meet too often, for a set number of tries."""
        everywhere = range(len(self._places))
        for place in [*everywhere] * _SHUFFLES:
            self._try_a_swap(place)
        tries = _TRIES_AT_LEAST + _TRIES_FOR_EACH_PLACE * len(everywhere)
        while tries > 0 and (crowded := list(filter(self._meets_too_often, everywhere))):
            tries -= len(everywhere) // PLACES  # Looking for them takes time too.
            for place in crowded:
                for _ in range(_TRIES_AT_ONCE):
                    if not self._meets_too_often(place):
                        break
                    self._try_a_swap(place)
                    tries -= 1

    def _meeting_at(self, place: int) -> tuple[int, int]:
        return _meeting(self._places[place], self._places[place ^ 1])

    def _meets_too_often(self, place: int) -> bool:
        one, other = meeting = self._meeting_at(place)
        share = self._fair_share
        return self._met[meeting] > (share[_BYE] if one == _BYE else max(share[one], share[other]))

    def _try_a_swap(self, here: int) -> None:
        """With a place in this bracket or any other, unless that makes the meetings less even."""
        places, met, bracket = self._places, self._met, here // PLACES
        if self._chance.random() < 0.5:
            there = bracket * PLACES + int(self._chance.random() * PLACES)
        else:
            there = int(self._chance.random() * len(places))
        one, other = places[here], places[there]
        if there // 2 == here // 2:
            return
        if there // PLACES != bracket and (
            one in self.bracket(there // PLACES) or other in self.bracket(bracket)
        ):
            return
        ended = self._meeting_at(here), self._meeting_at(there)
        begun = _meeting(other, places[here ^ 1]), _meeting(one, places[there ^ 1])
        added = sum(_weight(meeting) * met[meeting] for meeting in begun)
        if added <= sum(_weight(meeting) * (met[meeting] - 1) for meeting in ended):
            places[here], places[there] = other, one
            for old, new in zip(ended, begun, strict=True):
                met[old] -= 1
                met[new] += 1


def _meeting(one: int, other: int) -> tuple[int, int]:
    return (one, other) if one < other else (other, one)


def _weight(meeting: tuple[int, int]) -> int:
    """A bye is a free win, so a second one is worse than meeting someone again."""
    return 10 if _BYE in meeting else 1
