"""Write a tournament's scores, inside a write: from the director's grid, a file or a stage's page."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from leagues.core.services.scores import write_records
from leagues.core.services.writing import Write
from leagues.errors import Code, Refused
from leagues.models import Event, EventEntry, Game, Stage, TeamTotal
from leagues.rules.settings import MAX_SCORE
from leagues.rules.wording.notes import changed
from leagues.tournaments.rules.events import EventResult, open_games, results_of
from leagues.tournaments.rules.facts import MISSED, Cell, StageFacts, TournamentFacts
from leagues.tournaments.services.seating import new_game, record_of


class Box(NamedTuple):
    """One game of an entry, by its code. In qualifying, `line` counts its bowlers from 0."""

    entry: str
    number: int
    line: int = 0


def qualifying_games(event: EventResult, boxes: Collection[Box]) -> dict[Box, Game]:
    """Raises Refused if the event no longer has one of them."""
    entries = {event.entries[box.entry].facts.id for box in boxes if box.entry in event.entries}
    found = {}
    for game in Game.objects.filter(entry__in=entries, stage=None).select_related("entry"):
        entry = event.entries[game.entry.code if game.entry else ""].facts
        line = 0 if game.is_baker else entry.bowlers.index(game.player_id)
        found[Box(entry.code, game.number, line)] = game
    if not found.keys() >= set(boxes):
        raise Refused(Code.STALE, f"The entries or games of {event.facts.name} have changed. Check them.")
    return {box: found[box] for box in boxes}


def stage_games(event: EventResult, stage: StageFacts, boxes: Collection[Box]) -> dict[Box, Game]:
    """For entries that bowl one game at a time. They are made if need be."""
    open_boxes(event, stage, boxes)
    row = Event.objects.select_related("tournament").get(pk=event.facts.id)
    rows = EventEntry.objects.filter(event=row, code__in={box.entry for box in boxes}).select_related("squad")
    entries = {entry.code: entry for entry in rows}
    stored = {(game.entry_id, game.number): game for game in Game.objects.filter(stage=stage.id)}
    games = {}
    for box in boxes:
        entry = entries[box.entry]
        player = entry.guest_id or event.entries[box.entry].facts.bowlers[0]
        games[box] = stored.get((entry.pk, box.number)) or new_game(row, entry, player, box.number)
        games[box].stage_id = stage.id
    Game.objects.bulk_create(game for game in games.values() if game.pk is None)
    return games


def open_boxes(event: EventResult, stage: StageFacts, boxes: Collection[Box]) -> None:
    """Refuse any that cannot take a score now. A position round keeps its pairs from here on."""
    allowed = open_games(event, stage)
    for box in boxes:
        if (box.entry, box.number) not in allowed and box.number not in stage.games.get(box.entry, ()):
            raise Refused(Code.STALE, f"That game is not due in {stage.title} now. Check who meets whom.")
    if stage.position_round:
        order = [code for each in results_of(event, stage).values() for code in each.last_round_order]
        Stage.objects.filter(pk=stage.id).update(position_order=order)


def write_stage(
    write: Write, facts: TournamentFacts, event: EventResult, stage: StageFacts, cells: Mapping[Box, Cell]
) -> None:
    """Each is an entry's total for that game, scratch."""
    if event.facts.lines == 1:
        games = stage_games(event, stage, cells).items()
        write_records(write, {game: record_of(game.player_id or 0, cells[box]) for box, game in games})
        return
    open_boxes(event, stage, cells)
    for box, cell in cells.items():
        entry, most = event.entries[box.entry].facts, MAX_SCORE * event.facts.team_size
        place = f"{facts.name_of(entry)}, {stage.title}, game {box.number}"
        if isinstance(cell, int) and not 0 <= cell <= most:
            raise Refused(Code.INVALID, f"{place}: {cell} is not a score from 0 to {most}.")
        if cell != (was := stage.games.get(box.entry, {}).get(box.number)):
            write.note(
                changed(place, "no score" if was is None else was, "no score" if cell is None else cell)
            )
            row: dict[str, Any] = {"stage_id": stage.id, "entry_id": entry.id, "number": box.number}
            if cell is None:
                TeamTotal.objects.filter(**row).delete()
            else:
                TeamTotal.objects.update_or_create(
                    **row, defaults={"total": None if cell == MISSED else cell}
                )
