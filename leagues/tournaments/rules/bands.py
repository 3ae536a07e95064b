"""Divisions from bands of average. A team's average is its bowlers' added up."""

from collections.abc import Sequence
from typing import NamedTuple

from leagues.tournaments.rules.facts import TournamentFacts

MOST_BANDS = 6


class Band(NamedTuple):
    lowest: int
    division: str


def averages_in(facts: TournamentFacts, key: str | None) -> dict[int, int | None]:
    """An event's, by its entries' ids. With no `key`, those of all-events' bowlers, by player."""
    if key is None:
        chosen = facts.all_events.bowlers if facts.all_events else None
        return {
            it.player: it.average for it in facts.bowlers.values() if chosen is None or it.player in chosen
        }
    averages = {
        entry.id: [facts.bowlers[player].average for player in entry.bowlers]
        for event in facts.events
        if event.key == key
        for entry in event.entries
    }
    return {entry: None if None in own else sum(filter(None, own)) for entry, own in averages.items()}


def band_of(average: int | None, bands: Sequence[Band]) -> Band | None:
    return None if average is None else max((it for it in bands if it.lowest <= average), default=None)
