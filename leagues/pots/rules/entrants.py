"""What the published side of a pot knows of those who are in it."""

from collections.abc import Mapping
from typing import NamedTuple

from leagues.rules.names import fold
from leagues.rules.pots.facts import Run
from leagues.rules.pots.nights import PotNight


class Entrant(NamedTuple):
    name: str
    run: Run


Entrants = Mapping[int, Entrant]


def entrants_of(night: PotNight) -> Entrants:
    """In the order of their names."""
    bowlers = [night.season.registrations[player] for player in night.runs]
    bowlers.sort(key=lambda each: (fold(each.name), each.player))
    return {each.player: Entrant(each.name, night.runs[each.player]) for each in bowlers}
