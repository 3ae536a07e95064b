"""Write the log: who changed what, and why."""

from collections.abc import Collection, Sequence
from copy import copy

from leagues.core.queries.rows import RowChange, to_log
from leagues.models import Change
from leagues.rules.wording.notes import Note, in_sentences


def log(line: Change, notes: Sequence[Note], changes: list[RowChange], *, reaches: Collection[int]) -> Change:
    """Store a write's line, and repeat it in each other competition that a change to a person `reaches`.

    If the write belongs to one competition, the others are told only of the new names.
    """
    _fill(line, notes or [Note(line.action.capitalize())], changes)
    others = [competition for competition in reaches if competition != line.competition_id]
    repeat = _renames(line, changes) if line.competition_id else line
    if others and not line.competition_id:
        line.competition_id = others.pop()
    line.is_revertible = line.is_revertible and bool(line.competition_id and changes)
    for competition in others if repeat.notes else ():
        repeated = copy(repeat)
        repeated.competition_id = competition
        repeated.save()
    line.save()
    return line


def _renames(line: Change, changes: list[RowChange]) -> Change:
    renames = [each for each in changes if each.table == "player" and each.before and each.sets("name")]
    told = copy(line)
    told.action, told.is_revertible, told.sheet_id, told.reason = "rename", False, None, ""
    _fill(told, [Note("Bowler ", each.was("name"), each.row["name"]) for each in renames], renames)
    return told


def _fill(line: Change, notes: Sequence[Note], changes: list[RowChange]) -> None:
    line.notes, line.summary = [note.to_json() for note in notes], "; ".join(in_sentences(line.action, notes))
    line.before, line.after = to_log(changes)
