"""Pots that count the same events and squad are sold, dealt and shown together, as a league night's are."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from leagues.rules.pots.checks import why_barred
from leagues.rules.pots.facts import NAME_LENGTH, PotTerms
from leagues.rules.pots.results import PotResult
from leagues.rules.wording.phrases import listed
from leagues.tournaments.rules.facts import EntryFacts, EventFacts, TournamentFacts
from leagues.tournaments.rules.results import TournamentResult, events_of_pot, first_entries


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


def named_for(facts: TournamentFacts, group: PotGroup, name: str) -> str:
    """With as much of its group as tells it from others, since a bowler's account lists them all."""
    has_choice = sum(not event.is_baker for event in facts.events) > 1
    events = [event.name for event in group.events if has_choice]
    where = ", ".join(
        [*events, *([group.squad_name] if group.squad and len(group.events[0].squads) > 1 else [])]
    )
    # The end is kept, as it has the squad. A second pot of the same name needs room for a number.
    room = NAME_LENGTH - len(name) - len(" () (100)")
    if len(where) > room:
        where = f"…{where[1 - room :]}" if room > 1 else ""
    return f"{name} ({where})" if where else name


def alike_pots(facts: TournamentFacts, terms: PotTerms) -> list[PotTerms]:
    """The same pot in each other squad that has not sold it."""
    found: dict[str, PotTerms] = {}
    for pot in facts.pots:
        is_same = pot.terms._replace(key=terms.key, name=terms.name, squad=terms.squad) == terms
        if is_same and terms.squad and pot.terms.squad not in ("", terms.squad) and not pot.entries:
            found.setdefault(pot.terms.squad, pot.terms)
    return list(found.values())


class Seats:
    """Which entry gives each bowler their games in a pot."""

    def __init__(self, facts: TournamentFacts) -> None:
        self.facts = facts
        self._first: dict[tuple[str, str], dict[int, EntryFacts]] = {}

    def of(self, event: EventFacts, squad: str) -> Mapping[int, EntryFacts]:
        """By player."""
        if (event.key, squad) not in self._first:
            self._first[event.key, squad] = first_entries(event, squad)
        return self._first[event.key, squad]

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
