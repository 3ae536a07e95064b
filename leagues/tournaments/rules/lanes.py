"""Who starts on which lane, and where they go between games.

Events can share a squad's time, as doubles and singles do. Entries that have a bowler in common then go
to one lane, so assigning a squad can give lanes in those other events too.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from leagues.rules.tournaments import moved_lane
from leagues.tournaments.rules.facts import EntryFacts, EventFacts, SquadFacts, TournamentFacts


class EntryKey(NamedTuple):
    event: str
    code: str


Lanes = Mapping[EntryKey, int]


class _Starter(NamedTuple):
    event: str
    squad: SquadFacts
    entry: EntryFacts


_Party = list[_Starter]
"""Entries that must be on one lane."""


def lanes_of(squad: SquadFacts) -> range:
    return range(squad.first_lane, squad.last_lane + 1)


def lane_for_game(squad: SquadFacts, start: int, game: int) -> int:
    return moved_lane(lanes_of(squad), squad.move, start, game)


def in_order(facts: TournamentFacts, event: EventFacts, squad: SquadFacts, *, keep: bool = False) -> Lanes:
    """Spread a squad's entries evenly over its lanes. With `keep`, those who have a lane stay on it."""
    return _spread(_parties(facts, event, squad), event, keep)


def at_random(
    facts: TournamentFacts, event: EventFacts, squad: SquadFacts, seed: int, *, keep: bool = False
) -> Lanes:
    parties = _parties(facts, event, squad)
    random.Random(seed).shuffle(parties)
    return _spread(parties, event, keep)


def with_lanes(facts: TournamentFacts) -> TournamentFacts:
    """With a lane, in order, for every entry that is in a squad and has none."""
    for index, squads in enumerate([event.squads for event in facts.events]):
        for squad in squads:
            lanes = in_order(facts, facts.events[index], squad, keep=True)
            facts = facts._replace(events=[_on_lanes(event, lanes) for event in facts.events])
    return facts


def followers(facts: TournamentFacts, event: EventFacts, lanes: Mapping[str, int]) -> Lanes:
    """The entries of other events that go along when these, by their codes, change lanes in their squads.

    None goes along if its bowlers would be parted. `faults_of` then says where.
    """
    found = {}
    for party in (party for squad in event.squads for party in _parties(facts, event, squad)):
        own = [each.entry for each in party if each.event == event.key]
        [lane, *others] = {lanes.get(entry.code, entry.lane) for entry in own} or {None}
        if lane and not others and any(entry.code in lanes for entry in own):
            found |= {
                EntryKey(each.event, each.entry.code): lane for each in party if each.event != event.key
            }
    return found


def shares_a_time(facts: TournamentFacts, event: EventFacts) -> bool:
    return any(_alongside(facts, event, squad) for squad in event.squads)


def _alongside(
    facts: TournamentFacts, event: EventFacts, squad: SquadFacts
) -> list[tuple[EventFacts, SquadFacts]]:
    """The squads of other events that start with this one."""
    return [
        (other, each)
        for other in facts.events
        for each in other.squads
        if other.key != event.key and squad.time is not None and each.time == squad.time
        if (each.date or facts.date) == (squad.date or facts.date)
    ]


def _on_lanes(event: EventFacts, lanes: Lanes) -> EventFacts:
    entries = [
        each._replace(lane=lanes[key]) if (key := EntryKey(event.key, each.code)) in lanes else each
        for each in event.entries
    ]
    return event._replace(entries=entries)


def _starters(facts: TournamentFacts, event: EventFacts, squad: SquadFacts) -> list[_Starter]:
    """The squad's entries, then those of other events that start at its time."""
    return [
        _Starter(owner.key, each, entry)
        for owner, each in [(event, squad), *_alongside(facts, event, squad)]
        for entry in owner.entries
        if entry.squad == each.key and not entry.is_withdrawn
    ]


def _parties(facts: TournamentFacts, event: EventFacts, squad: SquadFacts) -> list[_Party]:
    starters = _starters(facts, event, squad)
    by_player = defaultdict(list)
    for index, starter in enumerate(starters):
        for player in starter.entry.bowlers:
            by_player[player].append(index)
    parties = []
    seen: set[int] = set()
    for first in range(len(starters)):
        party, waiting = [], [first]
        while waiting:
            if (index := waiting.pop()) not in seen:
                seen.add(index)
                party.append(starters[index])
                waiting += [other for player in starters[index].entry.bowlers for other in by_player[player]]
        if party:
            parties.append(party)
    return parties


def _spread(parties: Sequence[_Party], event: EventFacts, keep: bool) -> Lanes:
    lanes: dict[EntryKey, int] = {}
    bowlers_on: Counter[int] = Counter()
    alike: defaultdict[tuple[int, range], list[_Party]] = defaultdict(list)

    def put(party: _Party, lane: int) -> None:
        lanes.update({EntryKey(each.event, each.entry.code): lane for each in party})

    for party in parties:
        size = len({player for each in party for player in each.entry.bowlers})
        held = next((each.entry.lane for each in party if each.entry.lane), None)
        is_ours = party[0].event == event.key
        if held and (keep or not is_ours):
            bowlers_on[held] += size
            if is_ours:
                put(party, held)
        elif is_ours:
            alike[size, _lanes_for(party)].append(party)
    for (size, allowed), own in sorted(alike.items(), key=lambda item: -item[0][0]):
        places = []
        for _ in own:
            places.append(min(allowed, key=lambda lane: bowlers_on[lane]))
            bowlers_on[places[-1]] += size
        for party, lane in zip(own, sorted(places), strict=True):
            put(party, lane)
    return lanes


def _lanes_for(party: _Party) -> range:
    """Those that all its squads have. If there are none, `faults_of` says who cannot be where."""
    first = max(each.squad.first_lane for each in party)
    last = min(each.squad.last_lane for each in party)
    return range(first, last + 1) or lanes_of(party[0].squad)
