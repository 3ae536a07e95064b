"""What Undo takes back: the latest thing done on a side, whether a ball or anything else."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from leagues.rules.match.turns import SheetLine, last_bowled

_MARK_WORDS = {"X": "strike", "/": "spare", "-": "miss", "F": "foul"}


class Step(NamedTuple):
    """Something done on a side that is no ball. Its `sequence` is counted with the balls'.

    `game_number` and `chosen_position` are the side's before it.
    """

    sequence: int
    words: str
    game_number: int
    chosen_position: int | None = None
    made_game: bool = False
    change: int = 0
    """Its line of the log, if it changed games or bowlers."""
    order: Mapping[str, Sequence[int]] = MappingProxyType({})
    """By game id, the sequences that the balls of those games had."""


def latest_done(
    lines: Sequence[SheetLine], steps: Sequence[Step], *, is_casual: bool
) -> SheetLine | Step | None:
    """The line that has the latest ball, or a later step. `lines` are those of the game being bowled."""
    line, step = last_bowled(lines), steps[-1] if steps else None
    if line and not (step and step.sequence > line.sequence):
        return line
    if step is None and lines and (number := lines[0].number) > 1:
        # Steps are kept only so far back, and an imported match has none.
        step = Step(0, move_words(number), number - 1, made_game=is_casual)
    return None if step and step.made_game and any(each.record.has_score for each in lines) else step


def undo_words(done: SheetLine | Step) -> str:
    """What follows "Took back"."""
    if isinstance(done, Step):
        return done.words
    frame = done.game.frames[-1]
    return f"{done.name}’s {spoken(frame.marks[-1], frame.splits[-1])} in frame {frame.number}"


def move_words(game_number: int) -> str:
    return f"the move to game {game_number}"


def spoken(mark: str, is_split: bool) -> str:
    return _MARK_WORDS.get(mark, mark) + (" split" if is_split else "")
