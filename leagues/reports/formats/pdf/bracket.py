"""Draw a bracket: a column of boxes for each round, and lines that lead each winner on."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from leagues.reports.formats.pdf.blocks import (
    CREAM,
    RULE,
    SOFT,
    Block,
    Fill,
    Style,
    Text,
    lines_of,
    overlay,
    right_aligned,
    stack,
)
from leagues.reports.formats.pdf.fonts import BOLD, REGULAR
from leagues.rules.playoffs.bracket import WON, BracketTeam, Column

_ACROSS = 4
_GUTTER = 18
_WIDEST = 230
_TITLE = 14
_BETWEEN = 6
_PAD = 4
_SEED = 13
_SEED_STYLE = Style(REGULAR, 7.5, SOFT)
_THIN = 0.6
_SMALL_GUTTER = 8
_SMALL_APART = 14


class _Look(NamedTuple):
    """The measures of a bracket's boxes. A `score_box` is ruled off, and a line has room to write in it."""

    width: float
    gutter: float = _GUTTER
    label: str = ""
    seed_width: float = _SEED
    size: float = 8.5
    score_box: float = 0
    least_height: float = 0
    padding: float = 5


def bracket_blocks(columns: Sequence[Column], room: float) -> list[Block]:
    """More rounds than fit across the page carry on below."""
    across = min(len(columns), _ACROSS)
    width = min((room - _GUTTER * (across - 1)) / across, _WIDEST)
    # In a lone round, a bare number would be read as a place.
    look = _Look(width, label="Seed " if len(columns) == 1 else "")
    return [_band(columns[start : start + across], look) for start in range(0, len(columns), across)]


def small_bracket_blocks(
    brackets: Sequence[tuple[str, Sequence[Column]]], across: int, room: float
) -> list[Block]:
    """Titled brackets, so many side by side."""
    each = (room - _SMALL_APART * (across - 1)) / across
    drawn = []
    for title, columns in brackets:
        width = (each - _SMALL_GUTTER * (len(columns) - 1)) / len(columns)
        look = _Look(width, _SMALL_GUTTER, seed_width=0, size=7.5, score_box=22, least_height=20, padding=2)
        drawn.append(stack([Block(6), *lines_of(title, Style(BOLD, 10), each), _band(columns, look)]))
    return [
        overlay(
            (at * (each + _SMALL_APART), 0, block) for at, block in enumerate(drawn[start : start + across])
        )
        for start in range(0, len(drawn), across)
    ]


def _band(columns: Sequence[Column], look: _Look) -> Block:
    width = look.width
    drawn = [[_box(lines, look) for lines in column.boxes] for column in columns]
    height = max(len(boxes) * (max(box.height for box in boxes) + _BETWEEN) for boxes in drawn)
    placed = []
    for at, (column, boxes) in enumerate(zip(columns, drawn, strict=True)):
        x, step = at * (width + look.gutter), height / len(boxes)
        middles = [_TITLE + step * (number + 0.5) for number in range(len(boxes))]
        title = Style(BOLD, 8.5, SOFT)
        placed.append(
            (x, 2.0, Block(_TITLE + height, [Text(0, 0, title.wrap(column.title, width)[0], title)]))
        )
        placed += [(x, middle - box.height / 2, box) for middle, box in zip(middles, boxes, strict=True)]
        if column.joins and at + 1 < len(columns):
            placed.append((x + width, 0.0, Block(0, fills=list(_joins(middles, look.gutter)))))
    return overlay(placed)


def _joins(middles: Sequence[float], gutter: float) -> Iterator[Fill]:
    half = gutter / 2
    for start in range(0, len(middles), 2):
        pair = middles[start : start + 2]
        yield from (Fill(0, middle, half, _THIN, RULE) for middle in pair)
        yield Fill(half, pair[0], _THIN, pair[-1] - pair[0] + _THIN, RULE)
        yield Fill(half, sum(pair) / len(pair), half, _THIN, RULE)


def _box(lines: Sequence[BracketTeam], look: _Look) -> Block:
    width = look.width
    box = stack(_line(line, look) for line in lines)
    edges = [Fill(x, 0, _THIN, box.height, RULE) for x in (0, width - _THIN)]
    return box._replace(fills=[*box.fills, *edges, Fill(0, box.height, width, _THIN, RULE)])


def _line(line: BracketTeam, look: _Look) -> Block:
    style, width = Style(BOLD if line.has_won else REGULAR, look.size), look.width
    name = line.name if line.outcome in ("", WON) else f"{line.name} ({line.outcome})"
    indent = look.seed_width + _SEED_STYLE.width(look.label)
    rows = style.wrap(name, width - indent - _PAD - (look.score_box or style.width(line.score) + 2 * _PAD))
    height = max(len(rows) * style.leading + look.padding, look.least_height)
    top = (height - len(rows) * style.leading) / 2
    texts = [Text(_PAD, 3.3, f"{look.label}{line.seed}" if line.seed else "", _SEED_STYLE)]
    texts += [Text(_PAD + indent, top + at * style.leading, row, style) for at, row in enumerate(rows)]
    texts.append(right_aligned(width - _PAD, top, line.score, style))
    fills = [Fill(0, 0, width, height, CREAM)] * line.has_won + [Fill(0, 0, width, _THIN, RULE)]
    if look.score_box:
        fills.append(Fill(width - look.score_box, 0, _THIN, height, RULE))
    return Block(height, texts, fills)
