"""What must hold of a tournament. Every write, the file's reader and `verify` check with `faults_of`."""

import datetime
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from leagues.rules.divisions import by_division
from leagues.rules.pots.checks import Fault, pot_faults
from leagues.rules.pots.facts import PotFacts
from leagues.rules.wording.phrases import counted
from leagues.tournaments.rules.facts import (
    BLOCK,
    MAX_BOWLERS,
    MAX_ENTRIES,
    MAX_EVENTS,
    MAX_GAMES,
    MAX_IN_MATCHES,
    MAX_SQUADS,
    MAX_STAGES,
    MAX_TOURNAMENT_POTS,
    SERIES,
    EntryFacts,
    EventFacts,
    SquadFacts,
    StageFacts,
    TournamentFacts,
)
from leagues.tournaments.rules.results import events_of_pot
from leagues.tournaments.rules.stages import last_number


def faults_of(facts: TournamentFacts) -> Iterator[Fault]:
    """Each has its path in the file, and words that name its place too."""
    yield from size_faults(facts)
    for index, event in enumerate(facts.events):
        yield from _under(("events", index), event.name, event_faults(facts, event))
    yield from _clashes(facts)
    if facts.all_events:
        keys = facts.all_events.events
        yield from _under(("all_events",), "All-events", _own_games_faults(facts, keys))
        if not keys:
            yield Fault(("all_events", "events"), "All-events needs at least one event")
    names = {player: bowler.name for player, bowler in facts.bowlers.items()}
    for index, pot in enumerate(facts.pots):
        yield from _under(("side_action", index), pot.terms.name, faults_of_pot(facts, pot, names))


def size_faults(facts: TournamentFacts) -> Iterator[Fault]:
    events = facts.events
    for key, what, count, most in (
        ("bowlers", "bowlers", len(facts.bowlers), MAX_BOWLERS),
        ("events", "events", len(events), MAX_EVENTS),
        ("events", "squads", sum(len(event.squads) for event in events), MAX_SQUADS),
        ("events", "entries", sum(len(event.entries) for event in events), MAX_ENTRIES),
        ("events", "qualifying games", facts.qualifying_games, MAX_GAMES),
        ("side_action", "pots", len(facts.pots), MAX_TOURNAMENT_POTS),
    ):
        if count > most:
            yield Fault((key,), f"A tournament can have at most {most:,} {what}, not {count:,}")


def _under(path: tuple[str | int, ...], name: str, faults: Iterable[Fault]) -> Iterator[Fault]:
    return (Fault((*path, *fault.path), f"{name}: {fault.text}") for fault in faults)


def event_faults(facts: TournamentFacts, event: EventFacts) -> Iterator[Fault]:
    if event.is_baker and event.team_size < 2:
        yield Fault(("baker",), "a Baker team needs at least 2 bowlers")
    if len(event.stages) > MAX_STAGES:
        yield Fault(("stages",), f"an event can have at most {MAX_STAGES} stages")
    squads = {squad.key: squad for squad in event.squads}
    sizes = Counter(entry.squad for entry in event.entries if not entry.is_withdrawn)
    for index, squad in enumerate(event.squads):
        if squad.first_lane > squad.last_lane:
            yield Fault(("squads", index, "last_lane"), f"the last lane of {squad.name} is before its first")
        if squad.limit is not None and sizes[squad.key] > squad.limit:
            text = f"{squad.name} is limited to {squad.limit}, but would have {sizes[squad.key]}"
            yield Fault(("squads", index, "limit"), text)
    for index, entry in enumerate(event.entries):
        for fault in _entry_faults(facts, event, entry, squads.get(entry.squad)):
            yield Fault(("entries", index, *fault.path), fault.text)
    for index, stage in enumerate(event.stages):
        yield from _under(("stages", index), stage.title, _stage_faults(event, stage, event.stages[:index]))


def _entry_faults(
    facts: TournamentFacts, event: EventFacts, entry: EntryFacts, squad: SquadFacts | None
) -> Iterator[Fault]:
    if not all(player in facts.bowlers for player in entry.bowlers):
        yield Fault(("bowlers",), f"entry {entry.code} has a bowler who is not in the tournament")
    elif len(entry.bowlers) != event.team_size:
        has = f"{facts.name_of(entry) or entry.code} has {counted(len(entry.bowlers), 'bowler')}"
        yield Fault(("bowlers",), f"{has}, but an entry needs {event.team_size}")
    elif len(set(entry.bowlers)) < len(entry.bowlers):
        yield Fault(("bowlers",), f"{facts.name_of(entry)} has the same bowler twice")
    elif entry.lane is not None and not squad:
        yield Fault(("lane",), f"{facts.name_of(entry)} has a lane, but no squad")
    elif entry.lane is not None and squad and not squad.first_lane <= entry.lane <= squad.last_lane:
        lanes = f"{squad.name} has lanes {squad.first_lane} to {squad.last_lane}"
        yield Fault(("lane",), f"{facts.name_of(entry)} is on lane {entry.lane}, but {lanes}")


def _stage_faults(event: EventFacts, stage: StageFacts, earlier: Sequence[StageFacts]) -> Iterator[Fault]:
    if stage.kind != BLOCK and not 2 <= stage.keep <= MAX_IN_MATCHES:
        yield Fault(("keep",), f"it must keep from 2 to {MAX_IN_MATCHES}, not {stage.keep}")
    elif earlier and stage.keep > earlier[-1].keep:
        yield Fault(("keep",), f"it keeps {stage.keep}, but the stage before has only {earlier[-1].keep}")
    elif not earlier and (event.is_closed or stage.seeds) and stage.keep > (most := _largest_field(event)):
        yield Fault(("keep",), f"it keeps {stage.keep}, but there are only {most} to choose from")
    if stage.best_of % 2 == 0 or (stage.best_of > 1 and not stage.is_bouts):
        yield Fault(("best_of",), "only a stepladder or knockout has a best of, which is an odd number")
    chosen_from = earlier[-1].seeds if earlier else {entry.code for entry in event.entries}
    if not set(stage.seeds) <= set(chosen_from) or len(set(stage.seeds)) < len(stage.seeds):
        yield Fault(("seeds",), "its seeds must be different entries, each from the stage before it")
    for entry in (entry for entry, own in stage.games.items() if own and entry not in stage.seeds):
        yield Fault(("games", entry), f"entry {entry} has scores in it, but is not among its seeds")
    last = (
        last_number(stage) if stage.games and (stage.kind == BLOCK or stage.keep <= MAX_IN_MATCHES) else None
    )
    for entry in (entry for entry, own in stage.games.items() if last and max(own, default=0) > last):
        yield Fault(("games", entry), f"entry {entry} has a score beyond its last game, number {last}")
    for index, pairs in enumerate(stage.pairings):
        seeds = [seed for pair in pairs for seed in pair]
        if any(len(pair) != 2 for pair in pairs) or not all(1 <= seed <= stage.keep for seed in seeds):
            yield Fault(
                ("pairings", index), f"game {index + 1} must be pairs of seeds from 1 to {stage.keep}"
            )
        elif len(set(seeds)) < len(seeds):
            yield Fault(("pairings", index), f"a seed is in two matches of game {index + 1}")


def _largest_field(event: EventFacts) -> int:
    divisions = by_division(event.entries, lambda entry: entry.division).values()
    return max((len({frozenset(entry.bowlers) for entry in own}) for own in divisions), default=0)


def _clashes(facts: TournamentFacts) -> Iterator[Fault]:
    """Two events can share a squad's time, as doubles and singles do, if each bowler stays on one lane."""
    seen: dict[tuple[int, object], tuple[EventFacts, SquadFacts, EntryFacts]] = {}
    for index, event in enumerate(facts.events):
        squads = {squad.key: squad for squad in event.squads}
        for at, entry in enumerate(event.entries):
            if entry.is_withdrawn or not (squad := squads.get(entry.squad)):
                continue
            day = squad.date or facts.date
            when = datetime.datetime.combine(day, squad.time) if squad.time else (event.key, squad.key)
            for player in facts.bowlers.keys() & entry.bowlers:
                other_event, other_squad, other = seen.setdefault((player, when), (event, squad, entry))
                is_apart = None not in (other.lane, entry.lane) and other.lane != entry.lane
                if other is not entry and (other_event is event or is_apart):
                    places = f"{_place(other_event, other_squad, other)}, and {_place(event, squad, entry)}"
                    text = f"{facts.bowlers[player].name} would be in two places at once: {places}"
                    yield Fault(("events", index, "entries", at, "bowlers"), text)


def _place(event: EventFacts, squad: SquadFacts, entry: EntryFacts) -> str:
    return f"{event.name}, {squad.name}, " + (f"lane {entry.lane}" if entry.lane else f"entry {entry.code}")


def _own_games_faults(facts: TournamentFacts, keys: Sequence[str]) -> Iterator[Fault]:
    events = {event.key: event for event in facts.events}
    for key, times in Counter(keys).items():
        if key not in events:
            yield Fault(("events",), f"it counts the event {key}, which the tournament does not have")
        elif events[key].is_baker:
            yield Fault(
                ("events",), f"{events[key].name} is Baker, so its bowlers have no games of their own"
            )
        elif times > 1:
            yield Fault(("events",), f"{events[key].name} is listed twice")


def faults_of_pot(facts: TournamentFacts, pot: PotFacts, names: Mapping[int, str]) -> Iterator[Fault]:
    if faults := list(_own_games_faults(facts, pot.terms.events)):
        yield from faults
    elif not (events := events_of_pot(facts, pot.terms)):
        yield Fault(("events",), "it needs an event in which bowlers have games of their own")
    elif not pot.entries.keys() <= facts.bowlers.keys():
        yield Fault(("entries",), "everyone who has entered it must be in the tournament")
    else:
        for event in events if pot.terms.squad else ():
            if not event.squad(pot.terms.squad):
                yield Fault(
                    ("squad",), f"it is for the squad {pot.terms.squad}, which {event.name} does not have"
                )
        yield from pot_faults(pot, sum(event.game_count for event in events), names, SERIES)
