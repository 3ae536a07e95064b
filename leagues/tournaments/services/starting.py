"""Start a tournament, with any entries on their lanes."""

from collections.abc import Sequence

from leagues.core.services.names import clean_name
from leagues.core.services.outdating import touch_tournament
from leagues.core.services.writing import Actor, Scope, changing
from leagues.models import EventEntry, Tournament
from leagues.rules.money.amounts import Currency
from leagues.tournaments.queries.facts import read_tournament
from leagues.tournaments.rules.entering import NewEntry
from leagues.tournaments.rules.facts import TournamentFacts
from leagues.tournaments.rules.lanes import with_lanes
from leagues.tournaments.services.entries import add_entries
from leagues.tournaments.services.seating import fit_event
from leagues.tournaments.services.storing import store_tournament
from leagues.tournaments.services.watching import check_facts

_BATCH = 500


def start_tournament(
    *,
    facts: TournamentFacts,
    currency: Currency,
    time_zone: str,
    paper: str,
    entries: Sequence[NewEntry],
    actor: Actor,
) -> Tournament:
    """It is private, and whoever starts it directs it."""
    tournament = Tournament(time_zone=time_zone, paper=paper)
    with changing(Scope(), actor=actor, action="tournament") as write:
        store_tournament(write, tournament, facts._replace(name=clean_name(facts.name)), currency)
        tournament.directors.add(actor.user)
        write.note(f"Started the tournament {tournament}")
        if entries:
            add_entries(write, tournament, entries)
            _give_lanes(tournament)
    return tournament


def _give_lanes(tournament: Tournament) -> None:
    events = with_lanes(read_tournament(tournament.pk)).events
    rows = [EventEntry(pk=entry.id, lane=entry.lane) for event in events for entry in event.entries]
    EventEntry.objects.bulk_update(rows, ["lane"], _BATCH)
    check_facts(tournament.pk)
    for event in tournament.events.all():
        fit_event(event)
    touch_tournament(tournament.pk)
