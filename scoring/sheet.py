"""The classic score sheet, drawn in text."""

from collections.abc import Iterable

from scoring.frames import Frame
from scoring.game import BowlingGame
from scoring.positions import FRAMES
from scoring.text import terminal_safe

BOX_CHARACTERS = "─│┌┬┐├┼┤└┴┘"
TO_ASCII = str.maketrans(BOX_CHARACTERS, "-|+++++++++")

# Wide enough for `(8) /`, and for `(8) / (7)` in the tenth.
_WIDTHS = (5,) * (FRAMES - 1) + (9,)


def draw_sheet(name: str, game: BowlingGame) -> str:
    """Draw a finished game.

    The name has its own line, so that any length or script keeps the boxes straight.
    """
    return "\n".join(
        [
            f"{terminal_safe(name)}: {game.result}",
            _rule("┌┬┐"),
            _row(f"{frame.number:^{width}}" for frame, width in zip(game.frames, _WIDTHS, strict=True)),
            _rule("├┼┤"),
            _row(map(_marks, game.frames)),
            _row(f"{frame.total} " for frame in game.frames),
            _rule("└┴┘"),
        ]
    )


def _marks(frame: Frame) -> str:
    marks = " ".join(
        f"({mark})" if split else mark for mark, split in zip(frame.marks, frame.splits, strict=True)
    )
    return f"{marks} "[: _WIDTHS[frame.number - 1]]


def _row(cells: Iterable[str]) -> str:
    return "│" + "│".join(cell.rjust(width) for cell, width in zip(cells, _WIDTHS, strict=True)) + "│"


def _rule(joints: str) -> str:
    return joints[0] + joints[1].join("─" * width for width in _WIDTHS) + joints[2]
