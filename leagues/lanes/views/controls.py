"""What a side's keypad offers."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from leagues.lanes.queries.sheets import SideState
from leagues.lanes.rules.forecast import coming_undos, row_of
from leagues.lanes.rules.undo import undo_words
from leagues.lanes.services.entries import GAME_KEY, NEXT_GAME, UNDO
from leagues.rules.match.record import GameRecord
from leagues.rules.match.turns import SheetLine, legal_keys

_ALL_PINS = frozenset(range(1, 11))


class Controls(NamedTuple):
    """It `is_away` while the sheet shows another game than the one being bowled."""

    head: str
    game: str
    is_away: bool
    keys: Sequence[str]
    turns: str
    pins_down: Sequence[str] = ()
    next_game: str = ""
    last_game: str = ""
    undo: str = ""
    undone: str = ""
    change: str = "0"


def controls(side: SideState, number: int) -> Controls:
    """Those of a side while the sheet shows this game."""
    game = str(side.game_number)
    if number != side.game_number:
        is_unfinished = any(line.next_ball or line.record.status == "left" for line in side.lines(number))
        keys = [f"{GAME_KEY}{number}"] if is_unfinished else []
        return Controls(side.head, game, is_away=True, keys=keys, turns=_turns(side))
    up, done, next_game = side.up, side.latest_done, side.next_game_number
    keys = [*legal_keys(up.game), "deck"] if up else [NEXT_GAME] if next_game else []
    return Controls(
        head=side.head,
        game=game,
        is_away=False,
        keys=[UNDO, *keys] if done else keys,
        turns=_turns(side),
        pins_down=[str(pin) for pin in _ALL_PINS - (up.game.standing or _ALL_PINS)] if up else (),
        next_game=str(next_game or ""),
        last_game="" if side.is_casual else str(side.last_game_number),
        undo=undo_words(done) if done else "",
        undone=side.undone,
        change=str(side.latest_change),
    )


def _turns(side: SideState) -> str:
    """Where each bowler stands, as JSON for `forecast.js`. A casual sheet also has its next new game."""
    numbers = {side.game_number} | {line.number for line in side.all_lines if line.next_ball}
    games = {number: side.lines(number) for number in numbers}
    new_game = [
        replace(
            line, record=GameRecord(line.record.player_id), order=line.order and line.order.for_next_game()
        )
        for line in side.lines(side.last_game_number)
        if side.is_casual and line.record.status != "left"
    ]
    have_bowled = {line.record.player_id for line in side.all_lines if line.record.has_score}

    def rows(lines: Sequence[SheetLine]) -> list[dict[str, Any]]:
        return [row_of(line, has_bowled=line.record.player_id in have_bowled) for line in lines]

    turns = {
        "games": {number: rows(lines) for number, lines in games.items()},
        "newGame": rows(new_game),
        "chosen": side.chosen_position,
        "undos": coming_undos(side.lines(), side.sequences, side.steps),
    }
    return json.dumps(turns, separators=(",", ":"))
