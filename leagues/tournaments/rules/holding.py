"""Who has a squad's free places. Requests hold them in the order in which they came, and the rest wait."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

MOST_REQUESTS = 1000
SquadKey = tuple[str, str]
"""An event's key, and its squad's."""


class Wanted(NamedTuple):
    """One entry that a request asks for. `seats` are places in its list of bowlers, from 0."""

    number: int
    event: str
    squad: str
    seats: Sequence[int]


class Room(NamedTuple):
    """`entered` leaves out those who have withdrawn."""

    limit: int | None = None
    entered: int = 0
    asked: int = 0

    @property
    def held(self) -> int:
        return self.asked if self.limit is None else min(self.asked, max(self.limit - self.entered, 0))

    @property
    def waiting(self) -> int:
        return self.asked - self.held

    @property
    def left(self) -> int | None:
        return None if self.limit is None else max(self.limit - self.entered - self.held, 0)


class Holds(NamedTuple):
    """`turns` is by a request's id and a number: 0 for a place that is held, or else its turn in the list."""

    rooms: Mapping[SquadKey, Room]
    turns: Mapping[tuple[int, int], int]


def holds_of(squads: Mapping[SquadKey, Room], requests: Mapping[int, Sequence[Wanted]]) -> Holds:
    asked, turns = Counter[SquadKey](), {}
    for request, places in sorted(requests.items()):
        for place in places:
            key = place.event, place.squad
            asked[key] += 1
            turns[request, place.number] = squads.get(key, Room())._replace(asked=asked[key]).waiting
    return Holds({key: room._replace(asked=asked[key]) for key, room in squads.items()}, turns)


def displaced(before: Holds, after: Holds) -> list[int]:
    """The requests that held a place, and now wait for it."""
    return sorted({key[0] for key, turn in after.turns.items() if turn and before.turns.get(key) == 0})
