"""Store facts as new rows, inside a write. Presets, pastes, files and the demo all come through here."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from django.db.models import Max

from leagues.core.queries.pots import pot_columns
from leagues.core.services.names import save_with_slug
from leagues.core.services.outdating import touch_competitions, touch_tournament
from leagues.core.services.writing import Write
from leagues.models import Entrant, Event, EventEntry, Game, Member, Pot, Squad, Stage, TeamTotal, Tournament
from leagues.rules.money.amounts import Currency
from leagues.rules.pots.facts import PotFacts
from leagues.tournaments.queries.facts import (
    all_events_column,
    event_columns,
    rules_column,
    squad_columns,
    stage_columns,
)
from leagues.tournaments.rules.facts import MISSED, BowlerFacts, Cell, EntryFacts, EventFacts, TournamentFacts
from leagues.tournaments.services.seating import fit_event, give_orders, members_of, new_game
from leagues.tournaments.services.watching import check_facts

_BATCH = 2000


def store_tournament(
    write: Write, tournament: Tournament, facts: TournamentFacts, currency: Currency
) -> None:
    """Fill a new or emptied tournament. Its other settings are on its row, and its players are stored."""
    tournament.name, tournament.date = facts.name, facts.date
    tournament.rules, tournament.all_events = rules_column(facts.rules), all_events_column(facts.all_events)
    tournament.currency = tournament.pot_currency = currency.code
    tournament.decimals = tournament.pot_decimals = currency.digits
    if tournament.slug:
        tournament.save()
    else:
        save_with_slug(tournament, facts.name)
    store_bowlers(tournament, facts.bowlers.values(), (facts.all_events and facts.all_events.bowlers) or ())
    events = [store_event(tournament, event) for event in facts.events]
    store_new_pots(tournament, facts.pots)
    check_facts(tournament.pk)
    for row, event in zip(events, facts.events, strict=True):
        fit_event(row, _cells_of(event))
        _store_stage_games(row, event)
    touch_tournament(tournament.pk)
    write.log_under(tournament)


def store_new_pots(tournament: Tournament, pots: Sequence[PotFacts]) -> None:
    Pot.objects.bulk_create(
        Pot(competition=tournament, position=position, **pot_columns(pot))
        for position, pot in enumerate(pots)
    )
    touch_competitions([tournament.pk])


def store_bowlers(
    tournament: Tournament, bowlers: Iterable[BowlerFacts], in_all_events: Collection[int] = ()
) -> None:
    def row(bowler: BowlerFacts) -> Entrant:
        columns: dict[str, Any] = bowler._asdict()
        del columns["name"], columns["player"]
        is_in = bowler.player in in_all_events
        return Entrant(tournament=tournament, player_id=bowler.player, is_in_all_events=is_in, **columns)

    Entrant.objects.bulk_create(map(row, bowlers), _BATCH)


def store_event(tournament: Tournament, event: EventFacts) -> Event:
    """After any that it has, with its squads, stages and entries, but no scores."""
    last = tournament.events.aggregate(last=Max("position"))["last"] or 0
    row = Event.objects.create(tournament=tournament, position=last + 1, **event_columns(event))
    Squad.objects.bulk_create(Squad(event=row, **squad_columns(squad)) for squad in event.squads)
    Stage.objects.bulk_create(
        Stage(event=row, position=position, **stage_columns(stage))
        for position, stage in enumerate(event.stages)
    )
    store_entries(row.pk, event.entries)
    return row


def store_entries(event_id: int, entries: Sequence[EntryFacts]) -> list[EventEntry]:
    """With no scores. Their bowlers must be the tournament's by the end of the write."""
    squads = dict(Squad.objects.filter(event=event_id).values_list("key", "pk"))
    rows = [
        EventEntry(
            event_id=event_id,
            code=entry.code,
            name=entry.name,
            division=entry.division,
            squad_id=squads[entry.squad] if entry.squad else None,
            lane=entry.lane,
            is_withdrawn=entry.is_withdrawn,
        )
        for entry in entries
    ]
    EventEntry.objects.bulk_create(rows, _BATCH)
    members = [
        Member(entry=row, position=position, player_id=player)
        for row, entry in zip(rows, entries, strict=True)
        for position, player in enumerate(entry.bowlers, 1)
    ]
    Member.objects.bulk_create(members, _BATCH)
    return rows


def _cells_of(event: EventFacts) -> Mapping[str, Sequence[Sequence[Cell]]]:
    return {entry.code: entry.games for entry in event.entries if entry.games}


def _store_stage_games(row: Event, event: EventFacts) -> None:
    if not any(stage.games for stage in event.stages):
        return
    entries, members = {each.code: each for each in row.entries.select_related("squad")}, members_of(row)
    games, totals = [], []
    for stage, facts in zip(row.stages.all(), event.stages, strict=True):
        for code, cells in facts.games.items():
            entry = entries[code]
            for number, cell in cells.items():
                if event.lines == 1:
                    games.append(new_game(row, entry, entry.guest_id or members[entry.pk][0], number, cell))
                    games[-1].stage = stage
                elif cell is not None:
                    total = None if cell == MISSED else cell
                    totals.append(TeamTotal(stage=stage, entry=entry, number=number, total=total))
    Game.objects.bulk_create(games, _BATCH)
    TeamTotal.objects.bulk_create(totals, _BATCH)
    if event.is_baker:
        give_orders(row)
