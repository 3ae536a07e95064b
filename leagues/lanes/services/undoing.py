"""Undo, and the steps that it needs to know of."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from django.utils import timezone

from leagues.core.queries.log import changes_of
from leagues.core.services.restoring import restore
from leagues.core.services.scores import write_records
from leagues.core.services.writing import Actor, Kind, Write
from leagues.errors import Code, Refused
from leagues.lanes.queries.sheets import SheetRef, SideState, load_sheet
from leagues.lanes.rules.undo import Step, undo_words
from leagues.lanes.services.sheets import changing_sheet, check_still_in
from leagues.models import Change, Game, Roll, Side
from leagues.nights.services.reverting import check_lineups
from leagues.rules.match.turns import SheetLine
from leagues.rules.wording.notes import Note

_MOST_STEPS = 40


def note_step(side: SideState, words: str, **more: Any) -> None:
    """Call this before moving the side on. The caller stores the side."""
    step = Step(side.next_sequence, words, side.game_number, side.chosen_position, **more)
    side.steps = [*side.steps, step][-_MOST_STEPS:]


def stored_steps(side: SideState) -> list[dict[str, Any]]:
    return [step._asdict() | {"order": dict(step.order)} for step in side.steps]


@contextmanager
def undoably(ref: SheetRef, side_number: int, words: str, *, actor: Actor, action: str) -> Iterator[Write]:
    """A write to a side's games or bowlers that Undo can take back. `words` name it after "Took back"."""
    with changing_sheet(ref, actor=actor, action=action, kind=Kind.KEY_PRESS):
        side = load_sheet(ref).sides.get(side_number)
        if side is None:
            raise Refused(Code.GONE, "That team is no longer in this match.")
        order: dict[str, list[int]] = {}
        rolls = Roll.objects.filter(game__side=side.id).order_by("frame", "ball")
        for game, sequence in rolls.values_list("game", "sequence"):
            order.setdefault(str(game), []).append(sequence)
        with changing_sheet(ref, actor=actor, action=action) as write:
            yield write
        if write.change:
            changed = {game: order[game] for game in write.change.before.get("game", {}) if game in order}
            note_step(side, words, change=write.change.pk, order=changed)
            Side.objects.filter(pk=side.id).update(steps=stored_steps(side), undone="")


def undo(ref: SheetRef, side: SideState, *, seen_change: int | None, actor: Actor) -> None:
    """Take back the latest thing done, and say what it was. The caller stores the side."""
    done = side.latest_done
    if done is None:
        raise Refused(Code.INVALID, "There is nothing to undo.")
    side.undone = f"Took back {undo_words(done)}."
    if isinstance(done, SheetLine):
        _take_back_ball(ref, side, done, actor)
        return
    # A correction of a finished frame leaves the head alone, so the chain does not show that it was seen.
    if seen_change is not None and done.change > seen_change:
        raise Refused(Code.STALE, f"Nothing was undone, as another device has just made {done.words}.")
    side.steps = side.steps[:-1]
    if done.change and not _take_back_change(ref, done, actor):
        side.undone = f"Could not take back {done.words}, as it has been changed again since."
        return
    if done.made_game:
        Game.objects.filter(side=side.id, number=side.game_number).delete()
    side.game_number, side.chosen_position = done.game_number, done.chosen_position


def _take_back_ball(ref: SheetRef, side: SideState, line: SheetLine, actor: Actor) -> None:
    check_still_in(line)
    record = replace(line.record, rolls=line.record.rolls[:-1], total=None)
    with changing_sheet(ref, actor=actor, action="undo") as write:
        write_records(write, {Game(pk=line.game_id): record})
    side.chosen_position = line.position


def _take_back_change(ref: SheetRef, step: Step, actor: Actor) -> bool:
    try:
        with changing_sheet(ref, actor=actor, action="undo") as write:
            line = Change.objects.get(pk=step.change)
            changes = changes_of(line)
            restore(changes)
            if ref.season_id:
                check_lineups(changes, ref.season_id)
            for game, sequences in step.order.items():
                rolls = list(Roll.objects.filter(game=int(game)).order_by("frame", "ball"))
                for roll, sequence in zip(rolls, sequences, strict=True):
                    roll.sequence = sequence
                Roll.objects.bulk_update(rolls, ["sequence"])
            Change.objects.filter(pk=line.pk).update(reverted_at=timezone.now())
            write.note(Note(line.summary, is_taken_back=True))
    except Refused as refusal:
        if refusal.code not in (Code.STALE, Code.GONE):
            raise
        return False
    return True
