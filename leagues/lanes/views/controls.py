"""What a side's keypad offers."""

from collections.abc import Sequence
from typing import NamedTuple

from leagues.lanes.queries.sheets import SideState
from leagues.lanes.services.entries import GAME_KEY, NEXT_GAME, UNDO
from leagues.rules.turns import legal_keys
from leagues.rules.undo import Step, undo_words

_ALL_PINS = frozenset(range(1, 11))


class Controls(NamedTuple):
    """It `is_away` while the sheet shows another game than the one being bowled."""

    head: str
    game: str
    is_away: bool
    keys: Sequence[str]
    pins_down: Sequence[str] = ()
    next_game: str = ""
    last_game: str = ""
    undo: str = ""
    undo_game: str = ""
    undone: str = ""
    change: str = "0"


def controls(side: SideState, number: int) -> Controls:
    """Those of a side while the sheet shows this game."""
    game = str(side.game_number)
    if number != side.game_number:
        is_unfinished = any(line.next_ball or line.record.status == "left" for line in side.lines(number))
        return Controls(side.head, game, is_away=True, keys=[f"{GAME_KEY}{number}"] if is_unfinished else [])
    up, done, following = side.up, side.latest_done, side.next_game_number
    keys = [*legal_keys(up.game), "deck"] if up else [NEXT_GAME] if following else []
    return Controls(
        head=side.head,
        game=game,
        is_away=False,
        keys=[UNDO, *keys] if done else keys,
        pins_down=[str(pin) for pin in _ALL_PINS - (up.game.standing or _ALL_PINS)] if up else (),
        next_game=str(following or ""),
        last_game="" if side.is_casual else str(side.last_game_number),
        undo=undo_words(done) if done else "",
        undo_game=str(done.game_number) if isinstance(done, Step) else game,
        undone=side.undone,
        change=str(side.latest_change),
    )
