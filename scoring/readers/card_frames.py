"""One line of a card: the balls of one frame."""

from scoring.errors import InvalidGame, quoted
from scoring.game import BowlingGame
from scoring.notation import JOINED_MARKS, is_mark, normalise
from scoring.positions import FRAMES
from scoring.readers.cells import read_cell, resembles_balls, split_cells, unpadded
from scoring.rolls import PLAIN_ROLLS, Roll
from scoring.variants import VARIANTS

_MOST_KEPT = 5000


class FrameLines(dict[str, tuple[int | Roll, ...]]):
    """The rolls of each line, read as one frame when first asked for. A bad line raises InvalidGame."""

    def __init__(self, scoring: str, *, is_tenth: bool) -> None:
        super().__init__()
        self._scoring = scoring
        self._earlier_rolls = [0, 0] * (FRAMES - 1) if is_tenth else []

    def __missing__(self, line: str) -> tuple[int | Roll, ...]:
        game = BowlingGame(self._earlier_rolls, self._scoring)
        number = len(game.frames) + 1
        for cell in _balls(line):
            if is_mark(cell) and len(game.frames) == number and game.frames[-1].is_complete:
                raise InvalidGame(_extra_ball(game))
            game.roll(read_cell(game, cell))
        if len(game.frames) < number or not game.frames[-1].is_complete:
            raise InvalidGame(_missing_ball(game))
        # Bare counts take the engine's quick path.
        rolls = tuple(roll.pins if roll in PLAIN_ROLLS else roll for roll in game.frames[-1].rolls)
        if len(self) < _MOST_KEPT:
            self[line] = rolls
        return rolls


def resembles_frame(line: str) -> bool:
    """Whether a line is more like a frame, right or wrong, than a name."""
    balls = _balls(line)
    return all(map(is_mark, balls)) or (len(balls) > 1 and all(map(resembles_balls, balls)))


def _balls(line: str) -> list[str]:
    cells = split_cells(line)
    joined = normalise(cells[0]) if len(cells) == 1 else ""
    if len(joined) <= 3 and "10" not in joined and JOINED_MARKS.fullmatch(joined) and not is_mark(joined):
        return list(joined)
    return list(map(unpadded, cells))


def _extra_ball(game: BowlingGame) -> str:
    frame = game.frames[-1]
    if len(frame.rolls) == 1:
        return "a strike ends the frame, so there is no second ball"
    if not game.is_finished:
        return "too many balls: only the tenth frame can have a third"
    if not VARIANTS[game.scoring].has_bonus_balls:
        return f"there is no fill ball in {game.scoring} scoring"
    if len(frame.rolls) == 2:
        return "the fill ball was not earned: it takes a strike or a spare"
    return "too many balls: the tenth frame has at most three"


def _missing_ball(game: BowlingGame) -> str:
    if not game.frames or game.frames[-1].is_complete:
        return "this line has no balls"
    frame = game.frames[-1]
    if frame.is_strike:
        return "a fill ball is missing: a strike in the tenth earns two more balls"
    if frame.is_spare:
        return "the fill ball is missing: a spare in the tenth earns one more ball"
    return f"the second ball is missing after {quoted(frame.marks[0])}"
