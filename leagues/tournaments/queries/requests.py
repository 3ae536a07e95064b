"""The requests to enter that are not decided, and the places that they hold."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Count, Q

from leagues.models import EntryLink, EntryRequest, Squad
from leagues.tournaments.rules.facts import EventFacts
from leagues.tournaments.rules.holding import Holds, Room, Wanted, holds_of


class AskedPlace(NamedTuple):
    """`turn` is 0 if the place is held. It has no `event` if that has been removed."""

    wanted: Wanted
    event: EventFacts | None
    where: str
    names: str
    turn: int


def link_of(tournament_id: int) -> EntryLink | None:
    return EntryLink.objects.filter(tournament=tournament_id).first()


def wanted_by(request: EntryRequest) -> list[Wanted]:
    return [Wanted(**place) for place in request.places]


def read_holds(tournament_id: int) -> Holds:
    """From the rows as they are, so it is right in the middle of a write."""
    entered = Count("entries", filter=Q(entries__is_withdrawn=False))
    own = Squad.objects.filter(event__tournament=tournament_id).annotate(entered=entered)
    squads = own.values_list("event__key", "key", "limit", "entered")
    requests = EntryRequest.objects.filter(tournament=tournament_id).only("places")
    return holds_of(
        {(event, key): Room(limit, entered) for event, key, limit, entered in squads},
        {request.pk: wanted_by(request) for request in requests},
    )


def asked_places(request: EntryRequest, events: Sequence[EventFacts], holds: Holds) -> list[AskedPlace]:
    places = []
    for wanted in wanted_by(request):
        event = next((each for each in events if each.key == wanted.event), None)
        squads = [each.name for each in event.squads if each.key == wanted.squad] if event else []
        where = ", ".join([event.name, *squads]) if event else "An event that has been removed"
        names = " / ".join(request.bowlers[seat]["name"] for seat in wanted.seats)
        places.append(
            AskedPlace(wanted, event, where, names, holds.turns.get((request.pk, wanted.number), 0))
        )
    return places
