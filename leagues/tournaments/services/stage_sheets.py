"""Score a stage ball by ball. A sheet holds one bout, or some of a block, and only games that are due.

Its `Lane.number` is the number of its first game.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from leagues.core.queries.rows import RowChange
from leagues.core.services.outdating import touch_sides
from leagues.core.services.writing import Actor, Kind, Write
from leagues.errors import Code, Refused
from leagues.models import Event, Game, Lane, Sheet, Tournament
from leagues.rules.wording.phrases import listed
from leagues.tournaments.queries.results import result_of
from leagues.tournaments.rules.events import EventResult
from leagues.tournaments.rules.facts import BLOCK, StageFacts
from leagues.tournaments.rules.stage_sheets import games_together
from leagues.tournaments.services.changing import changing_tournament
from leagues.tournaments.services.scores import Box, open_boxes, stage_games
from leagues.tournaments.services.seating import MOST_ON_A_LANE, give_orders, open_sheet


class _Placed(NamedTuple):
    game: int
    position: int


def open_stage_sheet(
    tournament: Tournament, key: str, number: int, boxes: Collection[Box], actor: Actor
) -> Sheet:
    """The sheet that has these games, made if need be. The rest of their bout or block goes with them."""
    event_id = result_of(tournament).event(key).facts.id
    writing = changing_tournament(tournament, actor=actor, action="sheet", event=event_id, kind=Kind.EVENT)
    with writing as (write, now):
        event = now.event(key)
        stage = _stage_to_score(event, number)
        first = 1 if stage.kind == BLOCK else min((box.number for box in boxes), default=1)
        first -= (first - 1) % stage.best_of
        due = _due(event, stage, {box.entry for box in boxes}, first)
        if not boxes or not set(boxes) <= set(due):
            raise Refused(Code.STALE, f"That game is not due in {stage.title} now. Check who meets whom.")
        positions = {entry: at for at, entry in enumerate(dict.fromkeys(box.entry for box in due), 1)}
        if len(positions) > MOST_ON_A_LANE:
            raise Refused(Code.LIMIT, f"A sheet can have at most {MOST_ON_A_LANE} entries.")
        games = stage_games(event, stage, due)
        sides = {game.side_id for game in games.values()}
        if len(sides) == 1 and None not in sides:
            return Sheet.objects.get(sides__in=sides)
        names = {entry: now.facts.name_of(event.entries[entry].facts) for entry in positions}
        if elsewhere := list(dict.fromkeys(names[box.entry] for box, game in games.items() if game.side_id)):
            write.ask(f"{listed(elsewhere)} will move here from another score sheet, with any scores.")
        side = open_sheet(Lane(event_id=event_id, stage_id=stage.id, number=first))
        _put(games, side.pk, positions)
        touch_sides(list(filter(None, sides)))
        write.note(f"{event.facts.name}, {stage.title}: opened a score sheet for {listed([*names.values()])}")
    return side.sheet


def follow_stages(write: Write, changes: Sequence[RowChange]) -> None:
    """Give each stage's sheets the games that have become due, and take off those that no longer are."""
    if not write.scope.tournament:
        return
    if write.kind is Kind.ROUTINE and not any(change.row.get("stage_id") for change in changes):
        return
    on_sheets = Game.objects.filter(stage__event__tournament=write.scope.tournament, side__isnull=False)
    held: defaultdict[tuple[int, int, int], dict[Box, _Placed]] = defaultdict(dict)
    columns = ("stage", "side", "side__sheet__lane__number", "entry__code", "number", "pk", "position")
    for stage_id, side, first, entry, number, pk, position in on_sheets.values_list(*columns):
        held[stage_id or 0, side or 0, first or 0][Box(entry or "", number)] = _Placed(pk, position)
    if not held:
        return
    events = result_of(Tournament(pk=write.scope.tournament)).events.values()
    stages = {stage.id: (event, stage) for event in events for stage in event.facts.stages}
    for stage_id in {stage_id for stage_id, _, _ in held}:
        open_boxes(*stages[stage_id], ())  # A position round's pairs are stored before its first ball.
    for (stage_id, side, first), placed in held.items():
        event, stage = stages[stage_id]
        positions = {box.entry: each.position for box, each in placed.items()}
        due = _due(event, stage, positions, first)
        if set(due) != placed.keys():
            # One that has balls keeps them, in case it becomes due again.
            Game.objects.filter(pk__in=[placed[box].game for box in placed.keys() - due]).update(side=None)
            _put(stage_games(event, stage, [box for box in due if box not in placed]), side, positions)
            if event.facts.is_baker:
                give_orders(Event(pk=event.facts.id))
            touch_sides([side])


def _stage_to_score(event: EventResult, number: int) -> StageFacts:
    stages = event.facts.stages
    if not 1 <= number <= len(stages):
        raise Refused(Code.GONE, f"{event.facts.name} no longer has that stage.")
    if event.facts.lines > 1:
        raise Refused(Code.INVALID, "A team’s stage takes the team’s totals. Type them on the stage’s page.")
    return stages[number - 1]


def _due(event: EventResult, stage: StageFacts, entries: Collection[str], first: int) -> list[Box]:
    return [Box(entry, number) for entry, number in games_together(event, stage, entries, first)]


def _put(games: Mapping[Box, Game], side: int, positions: Mapping[str, int]) -> None:
    for box, game in games.items():
        Game.objects.filter(pk=game.pk).update(side=side, position=positions[box.entry])
