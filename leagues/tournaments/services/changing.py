"""A write to a tournament. A service says what changes; its games and sheets then follow."""

from collections.abc import Iterator
from contextlib import contextmanager

from leagues.core.services.writing import Actor, Kind, Scope, Write, changing
from leagues.models import Event, Tournament
from leagues.tournaments.queries.results import result_of
from leagues.tournaments.rules.facts import EventFacts, TournamentFacts
from leagues.tournaments.rules.results import TournamentResult
from leagues.tournaments.services.seating import fit_event
from leagues.tournaments.services.watching import check_facts, scores_open_event


@contextmanager
def changing_tournament(
    tournament: Tournament,
    *,
    actor: Actor,
    action: str,
    event: int | None = None,
    kind: Kind = Kind.EDIT,
    subject: str = "",
    players: tuple[int, ...] = (),
) -> Iterator[tuple[Write, TournamentResult]]:
    """Gives the results as they are under the lock. With an `event`'s id, no other event may change.

    The write is refused if it leaves any fault, and previewed if it moves anything that is decided.
    Name any `players` whose own rows it changes, as those show wherever else they bowl.
    """
    result_of(tournament)  # Before the lock, so that balls do not wait for it.
    scope = Scope(tournament=tournament.pk, event=event, subject=subject, players=players)
    with changing(scope, actor=actor, action=action, kind=kind) as write:
        before = result_of(tournament)
        yield write, before
        if scores_open_event(write):
            return
        after = check_facts(tournament.pk)
        events = Event.objects.filter(tournament=tournament).select_related("tournament")
        for each in events.filter(pk__in=[event] if event else _reshaped(before.facts, after)):
            fit_event(each)


def _reshaped(before: TournamentFacts, after: TournamentFacts) -> list[int]:
    """The events whose games or sheets may need fitting. A Baker team can be named after a bowler."""
    old = {event.id: _without_games(event) for event in before.events}
    return [
        event.id for event in after.events if event.is_baker or _without_games(event) != old.get(event.id)
    ]


def _without_games(event: EventFacts) -> EventFacts:
    return event._replace(entries=[entry._replace(games=()) for entry in event.entries])
