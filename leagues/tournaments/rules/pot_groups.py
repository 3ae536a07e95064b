"""Pots that count the same events and squad are sold, dealt and shown together, as a league night's are."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from leagues.rules.pots.checks import why_barred
from leagues.rules.pots.facts import PotTerms
from leagues.rules.pots.results import PotResult
from leagues.rules.wording.phrases import listed
from leagues.tournaments.rules.facts import EntryFacts, EventFacts, TournamentFacts
from leagues.tournaments.rules.results import TournamentResult, events_of_pot


class PotGroup(NamedTuple):
    """`squad` is a key, or empty for all."""

    events: Sequence[EventFacts]
    squad: str = ""

    @property
    def key(self) -> str:
        """As in "doubles+singles.a"."""
        return "+".join(event.key for event in self.events) + (self.squad and f".{self.squad}")

    @property
    def squad_name(self) -> str:
        return next((each.name for each in self.events[0].squads if each.key == self.squad), "")

    @property
    def title(self) -> str:
        return ", ".join(filter(None, [listed([event.name for event in self.events]), self.squad_name]))

    @property
    def run_length(self) -> int:
        return sum(event.game_count for event in self.events)

    def games_of(self, terms: PotTerms) -> list[tuple[EventFacts, int]]:
        """A pot's games in the order used, each by its number in its own event."""
        run = [(event, number) for event in self.events for number in range(1, event.game_count + 1)]
        return [run[number - 1] for number in terms.games_of(len(run)) if 1 <= number <= len(run)]

    def events_used(self, terms: PotTerms) -> list[EventFacts]:
        return list({event.key: event for event, _ in self.games_of(terms)}.values())


def group_of(facts: TournamentFacts, terms: PotTerms) -> PotGroup:
    return PotGroup(events_of_pot(facts, terms), terms.squad)


def grouped_pots(result: TournamentResult) -> dict[str, tuple[PotGroup, list[PotResult]]]:
    """By the groups' keys, in the order in which they were set up."""
    found: dict[str, tuple[PotGroup, list[PotResult]]] = {}
    for pot in result.pots:
        group = group_of(result.facts, pot.terms)
        found.setdefault(group.key, (group, []))[1].append(pot)
    return found


class Seats:
    """Which entry gives each bowler their games in a pot: their first in the event, or in its squad."""

    def __init__(self, facts: TournamentFacts) -> None:
        self.facts = facts
        self._first: dict[str, defaultdict[str, dict[int, EntryFacts]]] = {}

    def of(self, event: EventFacts, squad: str) -> Mapping[int, EntryFacts]:
        """By player."""
        if event.key not in self._first:
            first = self._first[event.key] = defaultdict(dict)
            for entry in event.entries:
                for player in entry.bowlers:
                    first[""].setdefault(player, entry)
                    first[entry.squad].setdefault(player, entry)
        return self._first[event.key][squad]

    def why_absent(self, terms: PotTerms, player: int) -> str:
        """Why a bowler will not bowl all of a pot's games, or nothing."""
        group = group_of(self.facts, terms)
        for event in group.events_used(terms):
            if not (entry := self.of(event, group.squad).get(player)):
                return f"they have no entry in {PotGroup([event], group.squad).title}"
            if entry.is_withdrawn:
                return f"they have withdrawn from {event.name}"
        return ""

    def why_limited(self, terms: PotTerms, player: int, *, is_junior: bool) -> str:
        """Why a pot's own limits bar a bowler, or nothing. Their entry's division counts as theirs too."""
        bowler = self.facts.bowlers[player]
        entries = (self.of(event, terms.squad).get(player) for event in events_of_pot(self.facts, terms))
        own = [bowler.division, *(entry.division for entry in entries if entry)]
        division = next((each for each in own if each.casefold() == terms.division.casefold()), "")
        return why_barred(terms, is_junior=is_junior, division=division, average=bowler.average)
