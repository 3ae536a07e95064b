"""One game of a season or tournament file, read and written."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from leagues.exchange.season_file import schema
from leagues.exchange.season_file.contents import as_list, unless_empty
from leagues.exchange.season_file.faults import Place
from leagues.rules.facts import AWAY, BOWLED, FRAMES, INJURED, PARTIAL
from leagues.rules.match.record import GameRecord, is_over, play, shared
from scoring import BowlingGame, InvalidGame, Roll


def read_score(cell: schema.GameScore, player: int | None, scoring: str, place: Place) -> GameRecord | None:
    """None if it has a fault, which is noted."""
    word = cell.score.strip().lower() if isinstance(cell.score, str) else ""
    is_whole = (cell.first_frame, cell.last_frame) == (1, FRAMES)
    status = word if word in AWAY else INJURED if cell.injured else BOWLED if is_whole else PARTIAL
    record = GameRecord(player, status, first_frame=cell.first_frame, last_frame=cell.last_frame)
    try:
        if cell.score is not None and word not in AWAY:
            record = _with_score(record, cell.score, scoring, unfinished=cell.unfinished)
        if cell.leaves is not None:
            record = replace(record, rolls=_with_leaves(record.rolls, cell.leaves))
        return record.checked(scoring)
    except InvalidGame as error:
        place.fault(str(error))
        return None


def write_score(record: GameRecord, scoring: str, more: dict[str, Any]) -> object:
    """The bare score, unless there is `more` to say, or it has details of its own."""
    rolls = record.rolls
    score: object = record.status if record.status in AWAY else record.total
    details = more | unless_empty(
        unfinished=bool(rolls) and record.total is None, injured=record.status == INJURED
    )
    if record.status == PARTIAL:
        details |= {"first_frame": record.first_frame, "last_frame": record.last_frame}
    if rolls:
        score = _notation(rolls, scoring, record.first_frame)
    if any(roll.leave is not None for roll in rolls):
        details["leaves"] = [None if roll.leave is None else as_list(roll.leave) for roll in rolls]
    return {"score": score} | details if details else score


def _with_score(record: GameRecord, score: int | str, scoring: str, *, unfinished: bool) -> GameRecord:
    if isinstance(score, int):
        return replace(record, total=score)
    # Three digits cannot be a finished game in notation, so they are a total in quotes.
    if record.status != PARTIAL and not unfinished and score.strip().isdecimal() and len(score.strip()) <= 3:
        return replace(record, total=int(score))
    missed = 2 * (record.first_frame - 1)
    game = BowlingGame.from_notation("- " * missed + score, scoring)
    if game.next_ball and not unfinished and not is_over(game, record.last_frame):
        frame, ball = game.next_ball
        raise InvalidGame(
            f"the game stops before frame {frame}, ball {ball}; "
            'if it is still under way, write {"score": "...", "unfinished": true}'
        )
    return replace(record, rolls=game.rolls[missed:])


def _with_leaves(rolls: tuple[Roll, ...], leaves: list[list[int] | None]) -> tuple[Roll, ...]:
    if len(leaves) != len(rolls):
        raise InvalidGame(f"there are {len(rolls)} balls but {len(leaves)} leaves")
    return tuple(
        roll if leave is None else shared(replace(roll, leave=frozenset(leave)))
        for roll, leave in zip(rolls, leaves, strict=True)
    )


def _notation(rolls: Sequence[Roll], scoring: str, first_frame: int) -> str:
    """A game's notation.

    Unlike a score sheet's, it keeps a no-tap strike's real count, and only marked splits.
    """
    return " ".join(
        "".join(
            ("S" if roll.split else "") + (str(roll.pins) if mark == "X" and roll.pins < 10 else mark)
            for mark, roll in zip(frame.marks, frame.rolls, strict=True)
        )
        for frame in play(rolls, scoring, first_frame).frames[first_frame - 1 :]
    )
