"""A tournament's rows as facts, and facts as columns."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import Q

from leagues.core.queries.pots import read_pots
from leagues.models import Entrant, Event, EventEntry, Game, Member, Pot, Squad, Stage, TeamTotal, Tournament
from leagues.rules.facts import AWAY
from leagues.rules.settings import Rules
from leagues.tournaments.rules.facts import (
    HANDICAP_SETTINGS,
    MISSED,
    AllEventsFacts,
    BowlerFacts,
    Cell,
    EntryFacts,
    EventFacts,
    Purse,
    SquadFacts,
    StageFacts,
    TournamentFacts,
)

_EVENT_COLUMNS = [name for name in EventFacts._fields if name not in ("squads", "stages", "entries")]
_STAGE_COLUMNS = [name for name in StageFacts._fields if name != "games"]


def read_tournament(tournament_id: int, *, with_qualifying: bool = True) -> TournamentFacts:
    """Call it under the lock, or at one moment. Qualifying's games are most of the work."""
    row = Tournament.objects.get(pk=tournament_id)
    entrants = Entrant.objects.filter(tournament=row)
    columns = ("player__name" if name == "name" else name for name in BowlerFacts._fields)
    bowlers = {each.player: each for each in map(BowlerFacts._make, entrants.values_list(*columns))}
    all_events = None
    if terms := row.all_events:
        chosen = entrants.filter(is_in_all_events=True).values_list("player", flat=True)
        players = frozenset(chosen) if terms["is_limited"] else None
        all_events = AllEventsFacts(
            terms["events"], players, terms["has_handicap"], Purse.from_json(terms["purse"])
        )
    pots = [pot for own in read_pots(Pot.objects.filter(competition=row)).values() for pot in own]
    events = _events(row, with_qualifying)
    return TournamentFacts(row.name, row.date, Rules.from_dict(row.rules), bowlers, events, all_events, pots)


def _events(tournament: Tournament, with_games: bool) -> list[EventFacts]:
    events = [
        EventFacts(**{**row, "purse": Purse.from_json(row["purse"])})
        for row in Event.objects.filter(tournament=tournament).values(*_EVENT_COLUMNS)
    ]
    ids = [event.id for event in events]
    squads, stages = defaultdict(list), _stages(ids)
    for event, *squad in Squad.objects.filter(event__in=ids).values_list("event", *SquadFacts._fields):
        squads[event].append(SquadFacts(*squad))
    entries = _entries({event.id: event for event in events}, with_games)
    return [
        event._replace(squads=squads[event.id], stages=stages[event.id], entries=entries[event.id])
        for event in events
    ]


def _entries(events: Mapping[int, EventFacts], with_games: bool) -> Mapping[int, list[EntryFacts]]:
    bowlers, entries = defaultdict(list), defaultdict(list)
    for entry, player in Member.objects.filter(entry__event__in=events).values_list("entry", "player"):
        bowlers[entry].append(player)
    cells: defaultdict[tuple[int | None, int | None], dict[int, Cell]] = defaultdict(dict)
    games = Game.objects.filter(entry__event__in=events if with_games else (), stage=None)
    for entry, player, number, total, status in games.values_list(
        "entry", "player", "number", "total", "status"
    ):
        cells[entry, player][number] = MISSED if status in AWAY else total
    rows = EventEntry.objects.filter(event__in=events).values_list(
        "id", "event", "code", "name", "division", "squad__key", "lane", "is_withdrawn", "guest"
    )
    for pk, event, code, name, division, squad, lane, is_withdrawn, guest in rows:
        numbers = range(1, events[event].game_count + 1)
        holders = ([guest] if guest else bowlers[pk]) if with_games else ()
        lines = [list(map(cells[pk, player].get, numbers)) for player in holders]
        entries[event].append(
            EntryFacts(code, bowlers[pk], lines, name, division, squad or "", lane, is_withdrawn, pk)
        )
    return entries


def _stages(events: Sequence[int]) -> Mapping[int, list[StageFacts]]:
    rows = list(Stage.objects.filter(event__in=events).values("event", *_STAGE_COLUMNS))
    cells: defaultdict[int | None, defaultdict[Any, dict[int, Cell]]] = defaultdict(lambda: defaultdict(dict))
    if ids := [row["id"] for row in rows]:
        games = Game.objects.filter(stage__in=ids)
        columns = ("stage", "entry__code", "number", "total")
        counted = games.filter(Q(pk__in=games.begun()) | Q(status__in=AWAY))
        for stage, code, number, total, status in counted.values_list(*columns, "status"):
            cells[stage][code][number] = MISSED if status in AWAY else total
        for stage, code, number, total in TeamTotal.objects.filter(stage__in=ids).values_list(*columns):
            cells[stage][code][number] = MISSED if total is None else total
    stages = defaultdict(list)
    for row in rows:
        stages[row.pop("event")].append(StageFacts(**row, games=dict(cells[row["id"]])))
    return stages


def rules_column(rules: Rules) -> dict[str, Any]:
    return {name: value for name, value in rules.to_dict().items() if name in HANDICAP_SETTINGS}


def all_events_column(terms: AllEventsFacts | None) -> dict[str, Any]:
    """Who is in it goes on each entrant."""
    if terms is None:
        return {}
    return {
        "events": list(terms.events),
        "is_limited": terms.bowlers is not None,
        "has_handicap": terms.has_handicap,
        "purse": terms.purse.to_json(),
    }


def event_columns(event: EventFacts) -> dict[str, Any]:
    return _columns(event, _EVENT_COLUMNS) | {"purse": event.purse.to_json()}


def squad_columns(squad: SquadFacts) -> dict[str, Any]:
    return _columns(squad, SquadFacts._fields)


def stage_columns(stage: StageFacts) -> dict[str, Any]:
    return _columns(stage, _STAGE_COLUMNS)


def _columns(facts: object, names: Sequence[str]) -> dict[str, Any]:
    return {name: getattr(facts, name) for name in names if name != "id"}
