"""Draw a bracket: a column of boxes for each round, and lines that lead each winner on."""

from collections.abc import Iterator, Sequence

from leagues.reports.formats.pdf.blocks import (
    CREAM,
    RULE,
    SOFT,
    Block,
    Fill,
    Style,
    Text,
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


def bracket_blocks(columns: Sequence[Column], room: float) -> list[Block]:
    """More rounds than fit across the page carry on below."""
    across = min(len(columns), _ACROSS)
    width = min((room - _GUTTER * (across - 1)) / across, _WIDEST)
    # In a lone round, a bare number would be read as a place.
    label = "Seed " if len(columns) == 1 else ""
    return [_band(columns[start : start + across], width, label) for start in range(0, len(columns), across)]


def _band(columns: Sequence[Column], width: float, label: str) -> Block:
    drawn = [[_box(lines, width, label) for lines in column.boxes] for column in columns]
    height = max(len(boxes) * (max(box.height for box in boxes) + _BETWEEN) for boxes in drawn)
    placed = []
    for at, (column, boxes) in enumerate(zip(columns, drawn, strict=True)):
        x, step = at * (width + _GUTTER), height / len(boxes)
        middles = [_TITLE + step * (number + 0.5) for number in range(len(boxes))]
        title = Style(BOLD, 8.5, SOFT)
        placed.append(
            (x, 2.0, Block(_TITLE + height, [Text(0, 0, title.wrap(column.title, width)[0], title)]))
        )
        placed += [(x, middle - box.height / 2, box) for middle, box in zip(middles, boxes, strict=True)]
        if column.joins and at + 1 < len(columns):
            placed.append((x + width, 0.0, Block(0, fills=list(_joins(middles)))))
    return overlay(placed)


def _joins(middles: Sequence[float]) -> Iterator[Fill]:
    half = _GUTTER / 2
    for start in range(0, len(middles), 2):
        pair = middles[start : start + 2]
        yield from (Fill(0, middle, half, _THIN, RULE) for middle in pair)
        yield Fill(half, pair[0], _THIN, pair[-1] - pair[0] + _THIN, RULE)
        yield Fill(half, sum(pair) / len(pair), half, _THIN, RULE)


def _box(lines: Sequence[BracketTeam], width: float, label: str) -> Block:
    box = stack(_line(line, width, label) for line in lines)
    edges = [Fill(x, 0, _THIN, box.height, RULE) for x in (0, width - _THIN)]
    return box._replace(fills=[*box.fills, *edges, Fill(0, box.height, width, _THIN, RULE)])


def _line(line: BracketTeam, width: float, label: str) -> Block:
    style = Style(BOLD if line.has_won else REGULAR)
    name = line.name if line.outcome in ("", WON) else f"{line.name} ({line.outcome})"
    indent = _SEED + _SEED_STYLE.width(label)
    rows = style.wrap(name, width - indent - style.width(line.score) - 3 * _PAD)
    height = len(rows) * style.leading + 5
    texts = [Text(_PAD, 3.3, f"{label}{line.seed}" if line.seed else "", _SEED_STYLE)]
    texts += [Text(_PAD + indent, 2.5 + at * style.leading, row, style) for at, row in enumerate(rows)]
    texts.append(right_aligned(width - _PAD, 2.5, line.score, style))
    return Block(
        height, texts, [Fill(0, 0, width, height, CREAM)] * line.has_won + [Fill(0, 0, width, _THIN, RULE)]
    )
