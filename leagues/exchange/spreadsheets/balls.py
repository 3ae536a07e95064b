"""A game from the cells that hold its balls or frames. Each reader raises InvalidGame."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from leagues.rules.match.record import shared
from leagues.tables.figures import is_blank, whole_number
from scoring import BowlingGame, InvalidGame, Roll
from scoring.errors import quoted
from scoring.positions import FRAMES, MISS, RACK
from scoring.readers.cells import read_cell, whole_numbers
from scoring.readers.players import unfinished

SLASH_BETWEEN_BALLS = re.compile(r"(?<=[\w-]) ?/ ?(?=[\w/-])|(?:(?<=[xX])|(?<=10)) ?/$")
_FILLERS = ("", "0", MISS, "X", "x")
_MARK = re.compile(r"[sS]\d|\(\d\)|\d[sS](?!\d)|\S")
_APART = re.compile(r"[\s,;|+]+")
_UNRECORDED = "?"
_PINS_LEFT = re.compile(r"\?[0-9]?|0|(?:10|[1-9])(?:-(?:10|[1-9])){0,9}")
_PIN = re.compile(r"10|[1-9]")
_LEAVE = re.compile(r"[\d\s,;|/&+()\[\]{}xX-]*")
_MARKS = {str(pins): str(pins) for pins in range(RACK + 1)} | {MISS: MISS, "": "", "G": "0", "g": "0"}


def mark_of(cell: str) -> str:
    """A cell as a ball's mark: `7.0` is `7`, and `n/a` is nothing."""
    if cell in _MARKS:
        return _MARKS[cell]
    if cell in ("–", "—"):
        return MISS
    number = whole_number(cell)
    return "" if is_blank(cell) else cell if number is None else str(number)


def from_boxes(marks: Sequence[str], scoring: str, total: int | None = None) -> BowlingGame:
    """Read a game from two boxes a frame, and the rest for the tenth.

    An empty one is a miss only if a total will check it.
    """
    tenth = 2 * (FRAMES - 1)
    frames = [*(marks[start : start + 2] for start in range(0, tenth, 2)), marks[tenth:]]
    return _framed(frames, scoring, empty="" if total is None else MISS)


def _framed(frames: Sequence[Sequence[str]], scoring: str, *, empty: str = "") -> BowlingGame:
    """Each frame's marks in their own boxes. A box that no ball needs may hold a 0 or a dash."""
    game = BowlingGame(scoring=scoring)
    for frame, marks in enumerate(frames, 1):
        # The classic sheet puts a strike in the frame's second box.
        if frame < FRAMES and tuple(marks) in (("", "X"), ("", "x")):
            marks = marks[1:]
        for ball, mark in enumerate(marks, 1):
            if game.next_ball == (frame, ball):
                if not (mark or (empty and any(marks))):
                    raise InvalidGame("this ball is missing: write 0 for a miss", frame, ball)
                game.roll(read_cell(game, mark or empty))
            elif mark not in (_FILLERS if frame < FRAMES else _FILLERS[:3]):
                raise InvalidGame(f"{quoted(mark)} is a ball too many for this frame", frame, ball)
        if (due := game.next_ball) and due[0] == frame:
            raise InvalidGame("this ball is missing", *due)
    return _finished(game)


def from_frames(cells: Sequence[str], scoring: str, total: int | None) -> BowlingGame:
    """Read a game from one cell for each frame.

    `10` may be a strike only where a recorded total will check it.
    """
    frames = []
    for frame, cell in enumerate(cells, 1):
        if cell == str(RACK) and total is None:
            raise InvalidGame("10 is ambiguous: write X for a strike, or 1- for one pin", frame, 1)
        frames.append(marks_of_frame(cell))
    return _framed(frames, scoring)


def from_slashed_frames(cells: Sequence[str], scoring: str, total: int | None) -> BowlingGame:
    """Read frames such as `9 / 1`, in which the slash is no spare, and a lone `10` can only be a strike."""
    return _framed([marks_of_frame(SLASH_BETWEEN_BALLS.sub(" ", cell).strip()) for cell in cells], scoring)


def marks_of_frame(cell: str) -> list[str]:
    groups = _APART.split(cell.strip("[]"))
    # Set apart from its fellow, `01` is one ball. Alone, it is a miss and then a pin.
    if len(groups) > 1 and all(re.fullmatch(r"0\d|10|[xX/fF-]", group) for group in groups):
        return list(map(mark_of, groups))
    return [mark for group in groups for mark in ([group] if group == str(RACK) else _MARK.findall(group))]


def from_run(marks: Sequence[str], scoring: str, total: int | None) -> BowlingGame:
    """Read balls numbered through the game.

    They run one after another, or two boxes to a frame even after a strike.
    """
    games, faults = [], []
    for read in (_one_after_another, from_boxes):
        try:
            games.append(read(marks, scoring))
        except InvalidGame as fault:
            faults.append(fault)
    if not games:
        raise max(faults, key=lambda fault: fault.frame or 0)
    games = [game for game in games if game.result == total] or games
    if len({game.result for game in games}) > 1:
        raise InvalidGame("a 0 after a strike could be a ball or an unused box: empty it, or add the score")
    return games[0]


def _one_after_another(marks: Sequence[str], scoring: str) -> BowlingGame:
    game = BowlingGame(scoring=scoring)
    for mark in filter(None, marks):
        if not (game.is_finished and mark in ("0", MISS)):
            game.roll(read_cell(game, mark))
    return _finished(game)


def from_notation(text: str, scoring: str) -> BowlingGame:
    counts = _APART.split(text.strip("[]"))
    if len(counts) > FRAMES + 2 and all(re.fullmatch(r"0\d|10", count) for count in counts):
        return _one_after_another(list(map(mark_of, counts)), scoring)
    return _finished(BowlingGame.from_notation(text.strip("[]"), scoring))


def _finished(game: BowlingGame) -> BowlingGame:
    if fault := unfinished(game):
        raise fault
    return game


def write_pins_left(game: BowlingGame) -> str:
    """What notation leaves out, for each ball: `7-10`, `0` for none, `?` if not recorded.

    `?1` is a no-tap strike that left one pin, not recorded. Empty when there is nothing to add.
    """
    words = []
    for frame in game.frames:
        for roll, mark in zip(frame.rolls, frame.marks, strict=True):
            if roll.leave is not None:
                words.append("-".join(map(str, sorted(roll.leave))) or "0")
            else:
                words.append(f"{_UNRECORDED}{RACK - roll.pins or ''}" if mark == "X" else _UNRECORDED)
    return " ".join(words) if set(words) != {_UNRECORDED} else ""


def with_pins_left(game: BowlingGame, text: str) -> BowlingGame:
    """The inverse of `write_pins_left`."""
    words = text.split()
    if len(words) != len(game.rolls) or not all(map(_PINS_LEFT.fullmatch, words)):
        raise InvalidGame(f"the pins left, {quoted(text)}, do not give one entry such as 7-10 for each ball")
    marks = [mark for frame in game.frames for mark in frame.marks]
    detailed = BowlingGame(map(shared, map(_detailed, game.rolls, marks, words)), game.scoring)
    if [mark for frame in detailed.frames for mark in frame.marks] != marks:
        raise InvalidGame(f"the pins left, {quoted(text)}, disagree with the frames")
    return detailed


def with_leaves(game: BowlingGame, cells: Mapping[tuple[int, int], str]) -> BowlingGame:
    """Add the pins that stood, from a cell for each frame and ball. An empty cell says nothing."""
    words = []
    for frame in game.frames:
        for ball, mark in enumerate(frame.marks, 1):
            cell = whole_numbers(cells.get((frame.number, ball), ""))
            if not _LEAVE.fullmatch(cell) and not is_blank(cell):
                raise InvalidGame(f"{quoted(cell)} is not a list of pins", frame.number, ball)
            is_cleared = mark == "/" or (mark == "X" and frame.rolls[ball - 1].pins == RACK)
            words.append("-".join(_PIN.findall(cell)) or ("0" if is_cleared else _UNRECORDED))
    return with_pins_left(game, " ".join(words))


def _detailed(roll: Roll, mark: str, word: str) -> Roll:
    if word == _UNRECORDED:
        return roll
    if word.startswith(_UNRECORDED):
        return Roll(RACK - int(word[1:]))
    leave = frozenset(map(int, word.split("-"))) - {0}
    return replace(roll, pins=RACK - len(leave) if mark == "X" else roll.pins, leave=leave, split=False)
