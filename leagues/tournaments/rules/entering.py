"""Entries that are not stored yet, as a list, the desk or the entry form gives them."""

from collections.abc import Sequence
from typing import NamedTuple

from leagues.rules.names import spaceless_key
from leagues.rules.wording.phrases import counted, listed
from leagues.tournaments.rules.facts import EventFacts


class NewBowler(NamedTuple):
    """One of the site's players by id, or else someone new. `row` and `seat` say where they were typed."""

    name: str
    average: int | None = None
    player: int | None = None
    average_source: str = ""
    is_junior: bool = False
    asks_privacy: bool = False
    contact: str = ""
    row: int = 0
    seat: int = 0
    namesake: int = 0
    """Above 0 if the director has said that they are none of the others with their name."""

    @property
    def person(self) -> int | tuple[str, int]:
        """The same in each entry that one person is in."""
        return self.player or (spaceless_key(self.name), self.namesake)


class NewEntry(NamedTuple):
    """`event` and `squad` are keys. It `is_re_entry` if the director knows that the event has it already."""

    event: str
    bowlers: Sequence[NewBowler]
    name: str = ""
    division: str = ""
    squad: str = ""
    lane: int | None = None
    is_re_entry: bool = False

    @property
    def title(self) -> str:
        return self.name or " / ".join(bowler.name for bowler in self.bowlers)

    @property
    def identity(self) -> tuple[str, frozenset[object]]:
        """The same for a re-entry."""
        return self.event, frozenset(bowler.person for bowler in self.bowlers)


def entered_already(events: Sequence[EventFacts], entries: Sequence[NewEntry]) -> list[bool]:
    """Whether each has just the bowlers of one in its event, or of one before it here."""
    seen: set[object] = {(event.key, frozenset(each.bowlers)) for event in events for each in event.entries}
    repeats = []
    for entry in entries:
        repeats.append(entry.identity in seen)
        seen.add(entry.identity)
    return repeats


def in_parts(entry: NewEntry, event: EventFacts) -> list[NewEntry]:
    """Its bowlers in order, as entries of this event. Only an entry of them all keeps the team's name."""
    size, whole = event.team_size, entry._replace(event=event.key)
    name = entry.name if len(entry.bowlers) == size > 1 else ""
    starts = range(0, len(entry.bowlers), size)
    return [whole._replace(bowlers=entry.bowlers[at : at + size], name=name) for at in starts]


def some_of(titles: Sequence[str], most: int = 3) -> str:
    more = len(titles) - most
    return listed([*titles[:most], counted(more, "other")] if more > 0 else titles)
