"""What the published side of a pot knows of those who are in it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from leagues.rules.names import fold
from leagues.rules.pots.facts import Run
from leagues.rules.pots.results import PotResult


class Played(Protocol):
    """Pots that are shown together, and their entrants' games."""

    @property
    def pots(self) -> Sequence[PotResult]: ...
    @property
    def runs(self) -> Mapping[int, Run]: ...
    def name(self, player: int) -> str: ...


class Entrant(NamedTuple):
    name: str
    run: Run


Entrants = Mapping[int, Entrant]


def entrants_of(played: Played) -> Entrants:
    """In the order of their names."""
    entrants = {player: Entrant(played.name(player), run) for player, run in played.runs.items()}
    return dict(sorted(entrants.items(), key=lambda each: (fold(each[1].name), each[0])))
