"""Make entries, with the players and entrants that they need."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count

from leagues.core.services.describing import describe_changes
from leagues.core.services.names import clean_name
from leagues.core.services.writing import Actor, Write
from leagues.errors import Code, Refused
from leagues.models import Entrant, EventEntry, Player, Tournament
from leagues.models.tournaments import SOURCE_LENGTH
from leagues.rules.names import name_key, spaceless_key
from leagues.rules.settings import Rules
from leagues.rules.wording.phrases import entries_counted
from leagues.tournaments.queries.facts import read_tournament
from leagues.tournaments.rules.entering import NewBowler, NewEntry, entered_already, some_of
from leagues.tournaments.rules.facts import EntryFacts
from leagues.tournaments.services.changing import changing_tournament
from leagues.tournaments.services.storing import store_entries

ACTION = "entries"
_BATCH = 2000
_NAMED_IN_THE_LOG = 10


def enter(*, tournament: Tournament, entries: Sequence[NewEntry], actor: Actor) -> None:
    ids = dict(tournament.events.filter(key__in={entry.event for entry in entries}).values_list("key", "pk"))
    only = next(iter(ids.values())) if len(ids) == 1 else None
    with changing_tournament(tournament, actor=actor, action=ACTION, event=only) as (write, _):
        add_entries(write, tournament, entries)


def add_entries(write: Write, tournament: Tournament, entries: Sequence[NewEntry]) -> list[EventEntry]:
    """Store entries of a stored tournament's events, and return their rows in the same order.

        with changing_tournament(tournament, actor=actor, action="entries") as (write, _):
            add_entries(write, tournament, [entry._replace(lane=3) for entry in pasted.entries])

    In any other write, follow it with `check_facts`, `fit_event` for each event, and `touch_tournament`.
    It asks about a re-entry or a namesake that the form did not know of, as after a race between two desks.
    """
    facts = read_tournament(tournament.pk, with_qualifying=False)
    events = {event.key: event for event in facts.events}
    for entry in entries:
        event = events.get(entry.event)
        if not event or (entry.squad and not event.squad(entry.squad)):
            raise Refused(Code.GONE, "Someone has just removed that event or squad. Choose again.")
        if event.is_closed:
            raise Refused(Code.CLOSED, f"{event.name} is closed, so it takes no more entries.")
    repeats = zip(entries, entered_already(facts.events, entries), strict=True)
    if unknown := [entry.title for entry, is_repeat in repeats if is_repeat and not entry.is_re_entry]:
        write.ask(f"Entered already: {some_of(unknown)}. This enters them again, with another fee.")
    ruled = set(map(name_key, Rules.from_dict(tournament.rules).division_rules))
    divisions: dict[object, str] = {
        bowler.person: entry.division
        for entry in entries
        for bowler in entry.bowlers
        if name_key(entry.division) in ruled
    }
    players = add_bowlers(write, tournament, [it for entry in entries for it in entry.bowlers], divisions)
    places, rows = defaultdict(list), dict[int, EventEntry]()
    for at, entry in enumerate(entries):
        places[entry.event].append(at)
    for key, own in places.items():
        event, new = events[key], [entries[at] for at in own]
        codes = _free_codes(entry.code for entry in event.entries)
        stored = [
            EntryFacts(
                next(codes),
                [players[bowler.person] for bowler in entry.bowlers],
                name=entry.name,
                division=entry.division,
                squad=entry.squad,
                lane=entry.lane,
            )
            for entry in new
        ]
        rows |= dict(zip(own, store_entries(event.id, stored), strict=True))
        titles = some_of([entry.title for entry in new], _NAMED_IN_THE_LOG)
        write.note(f"{event.name}, {entries_counted(len(new))}: {titles}")
    return [rows[at] for at in range(len(entries))]


def add_bowlers(
    write: Write,
    tournament: Tournament,
    bowlers: Sequence[NewBowler],
    divisions: Mapping[object, str] | None = None,
) -> dict[object, int]:
    """Make each an entrant, and return their players' ids by `person`. An entrant keeps what they have."""
    people: dict[object, NewBowler] = {bowler.person: bowler for bowler in bowlers}
    everyone = dict(tournament.entrants.values_list("code", "player__name"))
    names = set(map(spaceless_key, everyone.values()))
    new = {person: each for person, each in people.items() if not each.player}
    if twins := [
        each.name for each in new.values() if spaceless_key(each.name) in names and not each.namesake
    ]:
        write.ask(f"The tournament already has {some_of(twins)}. This adds someone else of the same name.")
    chosen = {person: each.player for person, each in people.items() if each.player}
    if Player.objects.filter(pk__in=chosen.values(), merged_into=None).count() < len(chosen):
        raise Refused(Code.STALE, "A bowler whom you chose has just been merged or removed. Choose again.")
    made = Player.objects.bulk_create(
        [
            Player(name=clean_name(it.name), is_junior=it.is_junior, asks_privacy=it.asks_privacy)
            for it in new.values()
        ],
        _BATCH,
    )
    players = chosen | {person: player.pk for person, player in zip(new, made, strict=True)}
    codes, rows = _free_codes(everyone, "b"), []
    known = tournament.entrants.filter(player__in=chosen.values()).select_related("player")
    entrants = {each.player_id: each for each in known}
    for person, bowler in people.items():
        average = {"average": bowler.average, "average_source": bowler.average_source[:SOURCE_LENGTH]}
        if not (entrant := entrants.get(players[person])):
            division = (divisions or {}).get(person, "")
            rows.append(
                Entrant(
                    tournament=tournament,
                    player_id=players[person],
                    code=next(codes),
                    division=division,
                    contact=bowler.contact,
                    **average,
                )
            )
        elif entrant.average is None and bowler.average is not None:
            write.note(*describe_changes(entrant, {"average": bowler.average}))
            Entrant.objects.filter(pk=entrant.pk).update(**average)
        if entrant and bowler.contact and not entrant.contact:
            Entrant.objects.filter(pk=entrant.pk).update(contact=bowler.contact)
    Entrant.objects.bulk_create(rows, _BATCH)
    return players


def _free_codes(taken: Iterable[str], prefix: str = "") -> Iterator[str]:
    """Numbers after the last, which name nobody."""
    numbers = [int(found[1]) for code in taken if (found := re.fullmatch(rf"{prefix}([0-9]+)", code))]
    return (f"{prefix}{number}" for number in count(max(numbers, default=0) + 1))
