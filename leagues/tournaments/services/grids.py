"""Scores from the director's grid. Each box is compared with what it showed, so none is replaced unseen."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from leagues.core.queries.games import read_records
from leagues.core.services.scores import write_records
from leagues.core.services.writing import Actor
from leagues.errors import Code, Missing, Refused
from leagues.models import Change, EventEntry, Game, Tournament
from leagues.nights.services import recaps
from leagues.nights.services.recaps import Typed, review_box
from leagues.rules.match.record import GameRecord
from leagues.tournaments.queries.results import result_of
from leagues.tournaments.rules.events import EventResult, open_games
from leagues.tournaments.rules.facts import Cell, StageFacts
from leagues.tournaments.rules.grids import (
    Group,
    Row,
    cell_of,
    groups_of,
    read_score,
    read_team_total,
    with_cells,
)
from leagues.tournaments.rules.results import TournamentResult
from leagues.tournaments.services.changing import changing_tournament
from leagues.tournaments.services.scores import Box, qualifying_games, stage_games, write_stage
from leagues.tournaments.services.seating import record_of

_MOST_TOLD = 5
_NOT_DUE = "this game is not due, as the match is already won or an earlier game has no winner yet"


class Review(NamedTuple):
    """Some boxes with what was typed in them, and the event as it would then be."""

    boxes: Mapping[Box, recaps.Box]
    draft: EventResult


def stage_of(event: EventResult, stage_id: int) -> StageFacts:
    """Raises Missing."""
    for stage in event.facts.stages:
        if stage.id == stage_id:
            return stage
    raise Missing(stage_id)


def box_of(row: Row, number: int) -> Box:
    return Box(row.entry.code, number, row.line)


def game_number(number: int, stage: StageFacts | None) -> int:
    """A bout's games count from 1."""
    return (number - 1) % stage.best_of + 1 if stage and stage.is_bouts else number


def typed_in(groups: Iterable[Group], typed: Collection[str]) -> list[Group]:
    return [it for it in groups if any(row.key_of(at) in typed for row in it.rows for at in row.numbers)]


def review_grid(
    result: TournamentResult,
    event: EventResult,
    stage: StageFacts | None,
    groups: Iterable[Group],
    typed: Mapping[str, Typed],
) -> Review:
    """`typed` has the boxes that were changed, by their keys. Stores nothing."""
    keys = {box_of(row, at): row.key_of(at) for it in groups for row in it.rows for at in row.numbers}
    is_total = stage is not None and event.facts.lines > 1
    read = partial(read_team_total, event.facts.team_size) if is_total else read_score
    boxes = {
        box: review_box(game, stored, typed.get(keys[box]), read=read, meanwhile=_meanwhile)
        for box, (game, stored) in stored_in(event, stage, keys).items()
    }
    cells = _changed_cells(boxes)
    draft = with_cells(result, event.facts, stage, dict(cells.items())) if cells else event
    if stage and stage.is_bouts:
        due = open_games(draft, stage)
        for box, cell in cells.items():
            if cell is not None and (box.entry, box.number) not in due:
                boxes[box] = replace(boxes[box], record=boxes[box].stored, error=_NOT_DUE)
    return Review(boxes, draft)


def stored_in(
    event: EventResult, stage: StageFacts | None, boxes: Collection[Box]
) -> dict[Box, tuple[Game, GameRecord]]:
    """Where a stage has no game yet, or has a team's total, an unsaved game stands in."""
    if stage is None:
        games = qualifying_games(event, boxes)
    else:
        rows = Game.objects.filter(stage=stage.id, number__in={box.number for box in boxes}).select_related(
            "entry"
        )
        games = {Box(game.entry.code, game.number): game for game in rows if game.entry}
    records = read_records([games[box] for box in boxes if box in games])
    found = {box: (games[box], records[games[box]]) for box in boxes if box in games}
    if stage:
        guests = dict(EventEntry.objects.filter(event=event.facts.id).values_list("code", "guest"))
        for box in (box for box in boxes if box not in games):
            player = guests.get(box.entry) or event.entries[box.entry].facts.bowlers[0]
            cell = stage.games.get(box.entry, {}).get(box.number)
            found[box] = Game(scoring=event.facts.scoring), record_of(player, cell)
    return found


def save_grid(
    tournament: Tournament, key: str, stage_id: int | None, typed: Mapping[str, Typed], actor: Actor
) -> Change | None:
    """All of the boxes that were changed, or none."""
    event_id = result_of(tournament).event(key).facts.id
    # Each box is checked under the lock against what it showed, which covers balls too, as the log cannot.
    actor = replace(actor, seen=None)
    with changing_tournament(tournament, actor=actor, action="score", event=event_id) as (write, now):
        event = now.event(key)
        stage = stage_of(event, stage_id) if stage_id else None
        groups = typed_in(groups_of(now, event, stage), typed)
        boxes, draft = review_grid(now, event, stage, groups, typed)
        _refuse_held_back(stage, groups, boxes, typed)
        cells = _changed_cells(boxes)
        if stage is None:
            write_records(write, {boxes[box].game: boxes[box].record for box in cells})
        elif cells:
            # A bout's later games fall due with its earlier ones. A position round keeps the pairs shown.
            due_in = draft if stage.is_bouts else event
            if event.facts.lines > 1:
                write_stage(write, now.facts, due_in, stage, cells)
            else:
                games = stage_games(due_in, stage, cells)
                write_records(write, {games[box]: boxes[box].record for box in cells})
    return write.change


def _changed_cells(boxes: Mapping[Box, recaps.Box]) -> dict[Box, Cell]:
    return {box: cell_of(each.record) for box, each in boxes.items() if each.record != each.stored}


def _meanwhile(game: Game, stored: GameRecord) -> str:
    return f"this has changed since you opened the page, and now has {stored.describe(game.scoring)}"


def _refuse_held_back(
    stage: StageFacts | None,
    groups: Iterable[Group],
    boxes: Mapping[Box, recaps.Box],
    typed: Mapping[str, Typed],
) -> None:
    places = {row.key_of(at): (row, at) for it in groups for row in it.rows for at in row.numbers}
    if lost := [each.text.strip() or "an empty box" for key, each in typed.items() if key not in places]:
        raise Refused(
            Code.STALE,
            "Nothing is saved yet. The entries or matches have changed since you opened the page, so there "
            f"is no longer a box for: {', '.join(lost)}. Check who bowls, then save again.",
        )
    held = [(row, at, box) for row, at in places.values() if (box := boxes[box_of(row, at)]).is_held_back]
    if held:
        told = [
            f"{row.name}, game {game_number(at, stage)}: {box.error or box.question}."
            for row, at, box in held[:_MOST_TOLD]
        ]
        told += ["Others are marked below."] * (len(held) > _MOST_TOLD)
        is_stale = any(box.question and box.typed.shown_mark != box.mark for *_, box in held)
        raise Refused(Code.STALE if is_stale else Code.INVALID, " ".join(["Nothing is saved yet.", *told]))
