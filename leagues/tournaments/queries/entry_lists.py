"""A tournament's entries as the director's list shows them."""

from collections.abc import Sequence
from typing import NamedTuple

from leagues.rules.searching import is_found, search_words
from leagues.tournaments.rules.facts import BowlerFacts, EntryFacts, EventFacts, TournamentFacts


class Listed(NamedTuple):
    """`group` names its event and squad."""

    entry: EntryFacts
    group: str
    bowlers: Sequence[BowlerFacts]


def listed_entries(facts: TournamentFacts, event: EventFacts, *, squad: str, typed: str) -> list[Listed]:
    """One event's by squad, or one squad's. A search is of every event."""
    words, rows = search_words(typed), []
    for each in facts.events if words else [event]:
        groups = {it.key: it.name for it in each.squads} | {"": "No squad yet" if each.squads else ""}
        order = {key: at for at, key in enumerate(groups)}
        for entry in sorted(each.entries, key=lambda it: order[it.squad]):
            bowlers = [facts.bowlers[player] for player in entry.bowlers]
            text = " ".join([entry.name, *(it.name for it in bowlers)])
            if is_found(words, text) if words else squad in ("", entry.squad):
                rows.append(Listed(entry, ", ".join(filter(None, [each.name, groups[entry.squad]])), bowlers))
    return rows
