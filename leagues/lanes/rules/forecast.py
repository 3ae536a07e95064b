"""The engine's positions and the order of turns as data, so that a page with no network knows who is up."""

from collections.abc import Mapping, Sequence
from functools import cache
from operator import itemgetter
from typing import Any, NamedTuple

from leagues.lanes.rules.undo import Step
from leagues.rules.match.turns import SheetLine, legal_keys, turn_rank
from scoring import BowlingGame
from scoring.notation import read_mark
from scoring.positions import FRAMES, Position, opening_position

_MOST_UNDOS = 24


class Named(NamedTuple):
    """The ball that an entry was shown to be for: a player's id and a position's name.

    The bowler is 0 if the page showed nobody, or if an Undo was for something other than a ball.
    """

    bowler: int
    at: str


def position_name(position: Position) -> str:
    """Frame, ball and pins standing, with an `r` for a fresh rack. A finished game has no name."""
    if position.is_finished:
        return ""
    return f"{position.frame}-{position.ball}-{position.pins_standing}{'r' * position.is_full_rack}"


def position_words(name: str) -> str:
    return "frame {}, ball {}".format(*name.split("-"))


def _positions(game: BowlingGame) -> list[Position]:
    """Where the game stood before each ball, and where it stands now."""
    passed = [opening_position(game.scoring)]
    for roll in game.rolls:
        passed.append(passed[-1].steps[roll.pins].after)
    return passed


def next_named(line: SheetLine) -> Named | None:
    """The name of a line's next ball, if it has one."""
    if not line.next_ball:
        return None
    return Named(line.record.player_id or 0, position_name(_positions(line.game)[-1]))


def undo_named(done: SheetLine | Step) -> Named:
    """The name of what Undo would take back."""
    if isinstance(done, Step):
        return Named(0, "")
    return Named(done.record.player_id or 0, position_name(_positions(done.game)[-2]))


@cache
def position_table(scoring: str) -> dict[str, dict[str, Any]]:
    """Every position by name.

    `keys` gives each legal key's mark and the position after it, and `leaves` the key that leaves 0 pins,
    1 pin and so on. The bowler whose position has the lowest `rank` is up.
    """
    table: dict[str, dict[str, Any]] = {}
    unseen = [opening_position(scoring)]
    while unseen:
        position = unseen.pop()
        name = position_name(position)
        if not name or name in table:
            continue
        rolls = {key: read_mark(key, position) for key in legal_keys(position)}
        steps = {key: position.steps[roll.pins] for key, roll in rolls.items()}
        by_count = {roll.pins: key for key, roll in rolls.items() if not roll.foul}
        table[name] = {
            "frame": position.frame,
            "ball": position.ball,
            "rank": turn_rank(position.frame, position.ball),
            "keys": {
                key: ["F" if rolls[key].foul else step.mark, position_name(step.after)]
                for key, step in steps.items()
            },
            "leaves": [by_count[pins] for pins in range(position.pins_standing, -1, -1)],
        }
        unseen += [step.after for step in steps.values()]
    return table


def row_of(line: SheetLine, *, has_bowled: bool) -> dict[str, Any]:
    named = next_named(line)
    return {
        "position": line.position,
        "bowler": line.record.player_id,
        "name": line.name,
        "scoring": line.scoring,
        "at": named.at if named else "",
        "lastFrame": line.record.last_frame,
        "standing": sorted(line.game.standing or ()) if line.game.pins_standing < 10 else [],
        "hasBowled": has_bowled,
    } | ({"whose": _whose_balls(line)} if line.order else {})


def _whose_balls(line: SheetLine) -> list[list[str]]:
    """For each frame, the name to give for each ball. One name stands for them all."""
    frames = ([line.whose(frame, ball) for ball in (1, 2, 3)] for frame in range(1, FRAMES + 1))
    return [names if len(set(names)) > 1 else names[:1] for names in frames]


def coming_undos(
    lines: Sequence[SheetLine], sequences: Mapping[int, Sequence[int]], steps: Sequence[Step]
) -> list[dict[str, Any]]:
    """What one Undo after another would do, as far as that needs no more than turns and positions.

    `sequences` has those of each line's balls, by game id. A ball gives its row and the position that it was
    bowled from, and a step the game and the chosen row before it.
    """
    done: list[tuple[int, Step | tuple[int, Position]]] = [(step.sequence, step) for step in steps]
    for line in lines:
        if theirs := sequences.get(line.game_id):
            before = _positions(line.game)[-len(theirs) - 1 : -1]
            done += [(sequence, (line.position, at)) for sequence, at in zip(theirs, before, strict=True)]
    undos: list[dict[str, Any]] = []
    for sequence, what in sorted(done, key=itemgetter(0), reverse=True)[:_MOST_UNDOS]:
        if isinstance(what, Step):
            if what.change:
                break
            undos.append({"game": what.game_number, "chosen": what.chosen_position})
            if not any(line.number == what.game_number for line in lines):
                break
        elif sequence:  # Imported balls have no order of entry.
            undos.append({"position": what[0], "at": position_name(what[1])})
    return undos
