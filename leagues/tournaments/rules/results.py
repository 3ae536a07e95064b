"""A tournament's results: the one function from its facts to every place and prize."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from leagues.errors import Missing
from leagues.rules.divisions import by_division
from leagues.rules.pots.facts import PotTerms, Run
from leagues.rules.pots.prizes import place_of_each
from leagues.rules.pots.results import PotResult, work_out
from leagues.rules.tournaments import bowler_handicap
from leagues.tournaments.rules.events import EventResult, Placing, event_result, scratch_of, total_of
from leagues.tournaments.rules.facts import AllEventsFacts, EntryFacts, EventFacts, TournamentFacts
from leagues.tournaments.rules.purses import funds_of, wins_by_place


class AllEventsDivision(NamedTuple):
    """`places` are by player, from the best down."""

    name: str
    fund: int
    places: Mapping[int, int]


class AllEventsResult(NamedTuple):
    """`parts` has each bowler's total in each of its events, or None where they have no entry."""

    facts: AllEventsFacts
    parts: Mapping[int, Sequence[int | None]]
    totals: Mapping[int, int]
    divisions: Sequence[AllEventsDivision]
    placings: Mapping[int, Placing]
    is_decided: bool


@dataclass(frozen=True, eq=False)
class TournamentResult:
    """`handicaps` has each bowler's, for one game. `events` are by key, in order."""

    facts: TournamentFacts
    handicaps: Mapping[int, int]
    events: Mapping[str, EventResult]
    all_events: AllEventsResult | None
    pots: Sequence[PotResult]

    @property
    def is_decided(self) -> bool:
        events_are = all(event.is_decided for event in self.events.values())
        return events_are and not any(pot.is_waiting for pot in self.pots)

    def event(self, key: str) -> EventResult:
        """Raises Missing."""
        if key not in self.events:
            raise Missing(key)
        return self.events[key]


def tournament_result(facts: TournamentFacts) -> TournamentResult:
    """For facts that have no faults."""
    handicaps = handicaps_of(facts)
    events = {event.key: event_result(event, handicaps) for event in facts.events}
    all_events = _all_events(facts, facts.all_events, events) if facts.all_events else None
    pots = _pots(facts, events, handicaps)
    return TournamentResult(facts, handicaps, events, all_events, pots)


def handicaps_of(facts: TournamentFacts) -> dict[int, int]:
    return {
        player: bowler_handicap(facts.rules, each.average, each.division)
        for player, each in facts.bowlers.items()
    }


def first_entries(event: EventFacts, squad: str = "") -> dict[int, EntryFacts]:
    """By player, the entry that counts in all-events and in pots: their first, or their first in a squad."""
    entries = (entry for entry in reversed(event.entries) if squad in ("", entry.squad))
    return {player: entry for entry in entries for player in entry.bowlers}


def first_runs(event: EventResult, squad: str = "") -> dict[int, Run]:
    """Each bowler's games in their `first_entries`. It is no Baker event."""
    return {
        player: event.entries[entry.code].runs[entry.bowlers.index(player)]
        for player, entry in first_entries(event.facts, squad).items()
    }


def events_of_pot(facts: TournamentFacts, terms: PotTerms) -> list[EventFacts]:
    """Those whose games are its run. Unless it names them, they are all in which bowlers bowl their own."""
    events = {event.key: event for event in facts.events if not event.is_baker}
    return [events[key] for key in terms.events or events]


def pot_runs(
    events: Sequence[EventResult], squad: str, handicaps: Mapping[int, int], players: Collection[int]
) -> dict[int, Run]:
    """Someone with no entry in an event has missed its games, once it is closed."""
    found = [(event.facts, first_runs(event, squad)) for event in events if players]
    runs = {}
    for player in players:
        games: list[int | None] = []
        missed: set[int] = set()
        for event, own in found:
            numbers = range(1, event.game_count + 1)
            run = own.get(player) or Run([None] * event.game_count, missed=numbers if event.is_closed else ())
            missed.update(len(games) + number for number in run.missed)
            games += run.games
        runs[player] = Run(games, handicaps[player], missed)
    return runs


def _pots(
    facts: TournamentFacts, events: Mapping[str, EventResult], handicaps: Mapping[int, int]
) -> list[PotResult]:
    """Pots of the same events and squad share their runs."""
    alike = defaultdict(list)
    for index, pot in enumerate(facts.pots):
        alike[tuple(pot.terms.events), pot.terms.squad].append((index, pot))
    results: dict[int, PotResult] = {}
    for (_, squad), pots in alike.items():
        own = [events[event.key] for event in events_of_pot(facts, pots[0][1].terms)]
        runs = pot_runs(own, squad, handicaps, {player for _, pot in pots for player in pot.entries})
        length = sum(event.facts.game_count for event in own)
        results |= {index: work_out(pot, runs, length) for index, pot in pots}
    return [results[index] for index in sorted(results)]


def _all_events(
    facts: TournamentFacts, terms: AllEventsFacts, events: Mapping[str, EventResult]
) -> AllEventsResult:
    found = [first_runs(events[key]) for key in terms.events]
    count = total_of if terms.has_handicap else scratch_of
    # A Baker substitute is one of the bowlers, but has entered nothing and owes no fee.
    everyone = {player for event in facts.events for entry in event.entries for player in entry.bowlers}
    parts = {
        player: [count(own[player]) if player in own else None for own in found]
        for player in facts.bowlers
        if player in (everyone if terms.bowlers is None else terms.bowlers)
    }
    totals = {player: sum(filter(None, own)) for player, own in parts.items()}
    groups = by_division(totals, lambda player: facts.bowlers[player].division)
    funds = funds_of(terms.purse, [len(players) for players in groups.values()])
    is_decided = all(events[key].facts.is_closed for key in terms.events)
    divisions, placings = [], dict[int, Placing]()
    for (name, players), fund in zip(groups.items(), funds, strict=True):
        places = place_of_each({player: totals[player] for player in players})
        wins = wins_by_place(terms.purse, name, fund, places)
        divisions.append(AllEventsDivision(name, fund, places))
        placings |= {player: Placing(places[player], wins.get(player), is_decided) for player in players}
    return AllEventsResult(terms, parts, totals, divisions, placings, is_decided)
