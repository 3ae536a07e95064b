"""Close an event's qualifying, which makes its places final, and reopen it."""

from leagues.core.services.writing import Actor, Kind
from leagues.errors import Code, Refused
from leagues.exchange.spreadsheets.findings import some_of
from leagues.models import Change, Event, Game, Tournament
from leagues.rules.facts import BOWLED
from leagues.rules.wording.phrases import counted, number_ranges
from leagues.tournaments.queries.results import result_of
from leagues.tournaments.rules.events import EventResult
from leagues.tournaments.rules.grids import groups_of
from leagues.tournaments.rules.results import TournamentResult, events_of_pot
from leagues.tournaments.services.changing import changing_tournament

_MOST_NAMED = 30


def what_settles(result: TournamentResult, event: EventResult) -> str:
    """What closing does besides, in a sentence or none."""
    facts, key = result.facts, event.facts.key
    settled = ["all-events"] * bool(facts.all_events and key in facts.all_events.events)
    settled += ["side action"] * any(
        it.key == key for pot in facts.pots for it in events_of_pot(facts, pot.terms)
    )
    return f"Its part in {' and '.join(settled)} is then settled too." if settled else ""


def close_qualifying(tournament: Tournament, key: str, actor: Actor) -> Change | None:
    event_id = result_of(tournament).event(key).facts.id
    writing = changing_tournament(tournament, actor=actor, action="event", event=event_id, kind=Kind.EVENT)
    with writing as (write, now):
        event = now.event(key)
        if not event.facts.is_closed:
            _refuse_half_bowled(event)
            if missing := _missing_games(now, event):
                count = counted(event.games_left, "game")
                named = some_of(missing, _MOST_NAMED, "; ")
                told = f"{count} with no score will count 0, with no handicap: {named}."
                write.ask(f"{told} {what_settles(now, event)}".strip())
            Event.objects.filter(pk=event_id).update(is_closed=True)
            write.note(f"{event.facts.name}: closed qualifying")
    return write.change


def reopen_qualifying(tournament: Tournament, key: str, actor: Actor) -> Change | None:
    event_id = result_of(tournament).event(key).facts.id
    writing = changing_tournament(tournament, actor=actor, action="event", event=event_id, kind=Kind.EVENT)
    with writing as (write, now):
        event = now.event(key).facts
        if event.is_closed:
            if event.stages and event.stages[0].seeds:
                raise Refused(
                    Code.IN_USE,
                    f"{event.stages[0].title} has been drawn from qualifying, so undo that draw first. "
                    "You can correct a score without reopening.",
                )
            Event.objects.filter(pk=event_id).update(is_closed=False)
            write.note(f"{event.name}: reopened qualifying")
    return write.change


def _missing_games(result: TournamentResult, event: EventResult) -> list[str]:
    missing = []
    for row in (row for group in groups_of(result, event, None) if group.is_due for row in group.rows):
        if numbers := [at for at, cell in enumerate(row.entry.games[row.line], 1) if cell is None]:
            missing.append(f"{row.name}, game{'s' * (len(numbers) > 1)} {number_ranges(numbers)}")
    return missing


def _refuse_half_bowled(event: EventResult) -> None:
    games = Game.objects.filter(entry__event=event.facts.id, entry__is_withdrawn=False, stage=None)
    under_way = games.filter(total=None, status=BOWLED).begun().order_by("pk")
    if named := [
        f"{name}, game {number}" for name, number in under_way.values_list("player__name", "number")
    ]:
        raise Refused(
            Code.NOT_READY,
            f"Some games are half bowled: {some_of(named, _MOST_NAMED, '; ')}. Finish each one, or type its "
            "total or a for missed in its box. Then close qualifying.",
        )
