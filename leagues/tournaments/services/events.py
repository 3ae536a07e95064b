"""A tournament's events, with their squads and stages."""

from collections.abc import Collection, Mapping
from contextlib import AbstractContextManager
from itertools import count
from typing import Any, TypeVar

from django.db.models import F, QuerySet
from django.utils.text import slugify

from leagues.core.services.names import clean_name
from leagues.core.services.writing import Actor, Write
from leagues.errors import Code, Missing, Refused
from leagues.models import Event, Game, Player, Sheet, Squad, Stage, TeamTotal, Tournament
from leagues.rules.names import name_key, one_line
from leagues.rules.wording.notes import changed
from leagues.rules.wording.phrases import entries_counted
from leagues.setup.services.players import forget_unused
from leagues.tournaments.queries.facts import all_events_column, squad_columns, stage_columns
from leagues.tournaments.rules.facts import EventFacts, SquadFacts, StageFacts
from leagues.tournaments.rules.presets import FIRST_SQUAD
from leagues.tournaments.rules.results import TournamentResult
from leagues.tournaments.rules.set_up_wording import describe_event, describe_squad, describe_stage
from leagues.tournaments.services.changing import changing_tournament
from leagues.tournaments.services.leaving import let_go
from leagues.tournaments.services.purses import Price, repriced
from leagues.tournaments.services.seating import drop_games, fit_event
from leagues.tournaments.services.storing import store_event

_ACTION = "event"
_KEY_STEM = 30
_Values = Mapping[str, Any]
_Part = TypeVar("_Part", EventFacts, SquadFacts, StageFacts)


def add_event(*, tournament: Tournament, name: str, team_size: int, actor: Actor) -> str:
    """With one squad, on the lanes of the event before it. Returns its key."""
    with changing_tournament(tournament, actor=actor, action=_ACTION) as (write, now):
        name = _free_name(name, [each.name for each in now.facts.events], "an event")
        last = next((event.squads[0] for event in reversed(now.facts.events) if event.squads), FIRST_SQUAD)
        squad = FIRST_SQUAD._replace(first_lane=last.first_lane, last_lane=last.last_lane)
        event = EventFacts(_free_key(name, now.events, "event"), name, team_size, squads=[squad])
        store_event(tournament, event)
        write.note(f"Added the event {name}")
    return event.key


def update_event(
    *, tournament: Tournament, event: EventFacts, values: _Values, price: Price, actor: Actor
) -> None:
    """`values` are by the names in `EventFacts`."""
    with _changing(tournament, event, actor) as (write, now):
        old = _as_it_is(now, event)
        others = [each.name for each in now.facts.events if each.id != old.id]
        values = {**values, "name": _free_name(values["name"], others, "an event")}
        new = old._replace(**values)
        if old.entries and new.team_size != old.team_size:
            raise Refused(
                Code.IN_USE, f"{old.name} has entries, so its team size cannot change. Remove them first."
            )
        if new.is_baker != old.is_baker and any(stage.seeds for stage in old.stages):
            raise Refused(
                Code.IN_USE, f"A stage of {old.name} is drawn, so it cannot change to or from Baker."
            )
        _note(write, "Event", old.name, new.name)
        _note(write, new.name, describe_event(old), describe_event(new))
        purse = repriced(write, tournament, new.name, old.purse, price, fees=len(old.entries))
        stored = {"purse": purse.to_json()} if purse != old.purse else {}
        Event.objects.filter(pk=old.id).update(**values, **stored)
        if old.is_baker and not new.is_baker:
            row = Event.objects.get(pk=old.id)
            guests = list(row.entries.values_list("guest", flat=True))
            fit_event(row)
            forget_unused(guests)


def move_event_up(*, tournament: Tournament, event: EventFacts, actor: Actor) -> None:
    with changing_tournament(tournament, actor=actor, action=_ACTION) as (write, now):
        events = list(now.facts.events)
        at = events.index(_as_it_is(now, event))
        if at and any(pot.entries and not pot.terms.events for pot in now.facts.pots):
            raise Refused(
                Code.IN_USE, "Side action has been sold on the events in this order, so it must stay."
            )
        if at:
            write.note(f"Moved {events[at].name} before {events[at - 1].name}")
            events[at - 1 : at + 1] = events[at], events[at - 1]
            for position, each in enumerate(events, 1):
                Event.objects.filter(pk=each.id).update(position=position)


def remove_event(*, tournament: Tournament, event: EventFacts, actor: Actor) -> None:
    """With its entries, and any bowler who then has no entry, side action or money in the tournament."""
    with changing_tournament(tournament, actor=actor, action=_ACTION) as (write, now):
        old = _as_it_is(now, event)
        write.note(f"Removed the event {old.name}")
        if old.entries:
            refund = " Whoever has paid for one will be owed it back." * tournament.ledger.exists()
            write.ask(f"{old.name} has {entries_counted(len(old.entries))}, which will go with it.{refund}")
        if (terms := now.facts.all_events) and old.key in terms.events:
            rest = [key for key in terms.events if key != old.key]
            write.ask(f"All-events will no longer count {old.name}." if rest else "All-events will go too.")
            column = all_events_column(terms._replace(events=rest) if rest else None)
            Tournament.objects.filter(pk=tournament.pk).update(all_events=column)
        let_go(tournament, now.facts, delete_events(Event.objects.filter(pk=old.id)))


def delete_events(events: QuerySet[Event]) -> list[int]:
    """Refused if one has a score. Returns their players and guests, who may now be unused."""
    if total := TeamTotal.objects.filter(stage__event__in=events).select_related("stage__event").first():
        raise Refused(Code.IN_USE, f"{total.stage.event} has scores, which this would lose.")
    games = Game.objects.filter(entry__event__in=events)
    players = {
        *games.values_list("player", flat=True),
        *Player.objects.filter(memberships__entry__event__in=events).values_list("pk", flat=True),
    }
    drop_games(list(games.values_list("pk", flat=True)))
    Sheet.objects.filter(lane__event__in=events).delete()
    events.delete()
    return list(players)


def save_squad(*, tournament: Tournament, event: EventFacts, squad: SquadFacts, actor: Actor) -> None:
    """It is added if it has no id."""
    with _changing(tournament, event, actor) as (write, now):
        event, day = _as_it_is(now, event), now.facts.date
        others = [each for each in event.squads if each.id != squad.id]
        squad = squad._replace(name=_free_name(squad.name, [each.name for each in others], "a squad"))
        if squad.id:
            old = _with_id(event.squads, squad.id)
            _note(write, f"{event.name}, squad", old.name, squad.name)
            _note(write, f"{event.name}, {squad.name}", describe_squad(old, day), describe_squad(squad, day))
            Squad.objects.filter(pk=squad.id).update(**squad_columns(squad))
        else:
            # Side action names a squad by its key, so "Squad B" is "b" in every event.
            key = _free_key(squad.name.removeprefix("Squad "), [each.key for each in others], "squad")
            Squad.objects.create(event_id=event.id, **squad_columns(squad._replace(key=key)))
            write.note(f"Added {squad.name} to {event.name}: {describe_squad(squad, day)}")


def remove_squad(*, tournament: Tournament, event: EventFacts, squad: SquadFacts, actor: Actor) -> None:
    with _changing(tournament, event, actor) as (write, now):
        event = _as_it_is(now, event)
        squad = _with_id(event.squads, squad.id)
        if size := sum(entry.squad == squad.key for entry in event.entries):
            raise Refused(
                Code.IN_USE, f"{squad.name} has {entries_counted(size)}. Move them to another squad first."
            )
        Squad.objects.filter(pk=squad.id).delete()
        write.note(f"Removed {squad.name} from {event.name}")


def save_stage(
    *, tournament: Tournament, event: EventFacts, stage: StageFacts, values: _Values, actor: Actor
) -> None:
    """One with no id is added: after those that keep as many or more, so that the field only narrows."""
    values = {**values, "name": one_line(values["name"])}
    with _changing(tournament, event, actor, f"stage:{stage.id}" if stage.id else "") as (write, now):
        event = _as_it_is(now, event)
        if not stage.id:
            _add_stage(write, event, stage._replace(**values))
            return
        old = _with_id(event.stages, stage.id)
        new = old._replace(**values)
        _note(write, f"{event.name}, stage", old.title, new.title)
        _note(write, f"{event.name}, {new.title}", describe_stage(old), describe_stage(new))
        for_the_old_cut: _Values = {"pairings": [], "roll_off": []} if new.keep != old.keep else {}
        Stage.objects.filter(pk=old.id).update(**values, **for_the_old_cut)


def remove_stage(*, tournament: Tournament, event: EventFacts, stage: StageFacts, actor: Actor) -> None:
    with _changing(tournament, event, actor) as (write, now):
        event = _as_it_is(now, event)
        stage = _with_id(event.stages, stage.id)
        if any(stage.games.values()):
            raise Refused(Code.IN_USE, f"{stage.title} has scores, which this would lose. Clear them first.")
        _check_undrawn(event.stages[event.stages.index(stage) + 1 :])
        drop_games(list(Game.objects.filter(stage=stage.id).values_list("pk", flat=True)))
        Sheet.objects.filter(lane__stage=stage.id).delete()
        Stage.objects.filter(pk=stage.id).delete()
        write.note(f"Removed {stage.title} from {event.name}")


def _add_stage(write: Write, event: EventFacts, stage: StageFacts) -> None:
    later = [each for each in event.stages if each.keep < stage.keep]
    _check_undrawn(later)
    rows = Stage.objects.filter(event=event.id)
    moved = rows.filter(pk__in=[each.id for each in later])
    position = max(rows.exclude(pk__in=moved).values_list("position", flat=True), default=-1) + 1
    moved.update(position=F("position") + 1)
    Stage.objects.create(event_id=event.id, position=position, **stage_columns(stage))
    write.note(f"Added {stage.title} to {event.name}: {describe_stage(stage)}")


def _check_undrawn(later: Collection[StageFacts]) -> None:
    if drawn := next((each for each in later if each.seeds), None):
        raise Refused(Code.CLOSED, f"{drawn.title} has been drawn, so the stages before it cannot change.")


def _changing(
    tournament: Tournament, event: EventFacts, actor: Actor, subject: str = ""
) -> AbstractContextManager[tuple[Write, TournamentResult]]:
    return changing_tournament(tournament, actor=actor, action=_ACTION, event=event.id, subject=subject)


def _as_it_is(now: TournamentResult, event: EventFacts) -> EventFacts:
    return _with_id(now.facts.events, event.id)


def _with_id(parts: Collection[_Part], wanted: int) -> _Part:
    for part in parts:
        if part.id == wanted:
            return part
    raise Missing(wanted)


def _note(write: Write, what: str, was: str, now: str) -> None:
    if was != now:
        write.note(changed(what, was, now))


def _free_name(typed: str, taken: Collection[str], what: str) -> str:
    name = clean_name(typed)
    if name_key(name) in map(name_key, taken):
        raise Refused(Code.TAKEN, f"There is already {what} called {name}.")
    return name


def _free_key(name: str, taken: Collection[str], otherwise: str) -> str:
    stem = slugify(name)[:_KEY_STEM].strip("-") or otherwise
    keys = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(key for key in keys if key not in taken)
