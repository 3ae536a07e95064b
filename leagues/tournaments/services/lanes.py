"""Give entries their squads and lanes."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from leagues.core.queries.rows import in_batches
from leagues.core.services.writing import Actor, Write
from leagues.errors import Code, Refused
from leagues.models import EventEntry, Game, Link, Tournament
from leagues.rules.wording.notes import changed
from leagues.rules.wording.phrases import entries_counted
from leagues.tournaments.queries.results import result_of
from leagues.tournaments.rules.facts import EntryFacts, EventFacts, SquadFacts
from leagues.tournaments.rules.lanes import EntryKey, Lanes, at_random, followers, in_order, shares_a_time
from leagues.tournaments.rules.results import TournamentResult
from leagues.tournaments.services.changing import changing_tournament

_MOST_TOLD = 10


class Start(NamedTuple):
    """Where an entry starts. `squad` is a key, or empty."""

    squad: str
    lane: int | None


def assign_lanes(
    tournament: Tournament, key: str, squad_key: str, *, seed: int | None, keep: bool, actor: Actor
) -> int:
    """In order, or at random from a `seed`. With `keep`, only those with no lane. Returns how many moved."""
    with _changing_lanes(tournament, key, actor) as (write, now):
        event = now.event(key).facts
        squad = _squad(event, squad_key)
        if seed is None:
            lanes = in_order(now.facts, event, squad, keep=keep)
        else:
            lanes = at_random(now.facts, event, squad, seed, keep=keep)
        how = "in order" if seed is None else "at random"
        return _store(
            write, now, _in_their_squads(now, lanes), f"{event.name}, {squad.name}: assigned lanes {how}"
        )


def place_entries(tournament: Tournament, key: str, starts: Mapping[str, Start], *, actor: Actor) -> int:
    """By hand, by their codes. Entries of other events that must share their lanes go with them."""
    with _changing_lanes(tournament, key, actor) as (write, now):
        event = now.event(key)
        if not starts.keys() <= event.entries.keys():
            raise Refused(Code.STALE, f"The entries of {event.facts.name} have changed. Check them.")
        lanes = {
            code: start.lane
            for code, start in starts.items()
            if start.lane and start.squad == event.entries[code].facts.squad
        }
        moves = _in_their_squads(now, followers(now.facts, event.facts, lanes))
        moves |= {EntryKey(key, code): start for code, start in starts.items()}
        return _store(write, now, moves, f"{event.facts.name}: changed squads and lanes")


def fill_squad(tournament: Tournament, key: str, squad_key: str, *, actor: Actor) -> int:
    """Put everyone who has no squad in this one."""
    with _changing_lanes(tournament, key, actor) as (write, now):
        event = now.event(key).facts
        waiting = [each for each in event.entries if not (each.squad or each.is_withdrawn)]
        moves = {EntryKey(key, each.code): Start(squad_key, None) for each in waiting}
        return _store(write, now, moves, f"{event.name}: filled {_squad(event, squad_key).name}")


@contextmanager
def _changing_lanes(
    tournament: Tournament, key: str, actor: Actor
) -> Iterator[tuple[Write, TournamentResult]]:
    before = result_of(tournament)
    event = before.event(key).facts
    only = None if shares_a_time(before.facts, event) else event.id
    with changing_tournament(tournament, actor=actor, action="lanes", event=only) as (write, now):
        if only and shares_a_time(now.facts, now.event(key).facts):
            raise Refused(Code.STALE, "The squads have just changed. Check them, then try again.")
        yield write, now


def _squad(event: EventFacts, key: str) -> SquadFacts:
    if squad := event.squad(key):
        return squad
    raise Refused(Code.GONE, f"{event.name} no longer has that squad.")


def _in_their_squads(now: TournamentResult, lanes: Lanes) -> dict[EntryKey, Start]:
    return {key: Start(_entry(now, key).squad, lane) for key, lane in lanes.items()}


def _entry(now: TournamentResult, key: EntryKey) -> EntryFacts:
    return now.event(key.event).entries[key.code].facts


def _store(write: Write, now: TournamentResult, starts: Mapping[EntryKey, Start], summary: str) -> int:
    """Each move is noted, unless there are so many that the `summary` reads better."""
    entries = {key: _entry(now, key) for key in starts}
    moving = {key: entry for key, entry in entries.items() if (entry.squad, entry.lane) != starts[key]}
    _ask_before_moving(write, [entry.id for entry in moving.values() if entry.lane])
    alike, notes = defaultdict(list), []
    for key, entry in moving.items():
        event, start = now.event(key.event).facts, starts[key]
        alike[_squad(event, start.squad).id if start.squad else None, start.lane].append(entry.id)
        was = _words(event, Start(entry.squad, entry.lane))
        notes.append(changed(f"{event.name}, {now.facts.name_of(entry)}", was, _words(event, start)))
    for (squad, lane), ids in alike.items():
        for some in in_batches(ids):
            EventEntry.objects.filter(pk__in=some).update(squad=squad, lane=lane)
    if len(notes) > _MOST_TOLD:
        write.note(f"{summary}, for {len(notes)} entries")
    else:
        write.note(*notes)
    return len(moving)


def _words(event: EventFacts, start: Start) -> str:
    if not start.squad:
        return "no squad"
    return f"{_squad(event, start.squad).name}, " + (f"lane {start.lane}" if start.lane else "no lane")


def _ask_before_moving(write: Write, entries: list[int]) -> None:
    """These entries are leaving their lanes."""
    bowling: set[int | None] = set()
    has_cards = False
    for some in in_batches(entries):
        games = Game.objects.filter(entry__in=some, stage=None)
        bowling.update(games.begun().values_list("entry", flat=True))
        has_cards = has_cards or Link.objects.filter(side__in=games.values("side")).exists()
    if bowling:
        write.ask(f"This moves {entries_counted(len(bowling))} with scores. The scores go with them.")
    if has_cards:
        write.ask("Lane cards have been made for these lanes. Any that are printed will need printing again.")
