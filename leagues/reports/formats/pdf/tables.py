"""Lay a section's tables out. Long names wrap; nothing is cut short."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from leagues.reports.formats.pdf.blocks import (
    GREEN,
    HEAD,
    RED,
    RULE,
    STRIPE,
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
from leagues.reports.printout.value import (
    BOX,
    MATCHES,
    MOVE,
    NAME,
    POINTS,
    RECAP,
    ROSTERS,
    STANDINGS,
    SUMS,
    Column,
    Section,
    Table,
)

_GUTTER = 10
_GAP = Block(5)
_ROOM_TO_CUT = Block(14)
_BOX_WIDTH = 32
_POINTS_BOX_WIDTH = 22
_BOX_HEIGHT = 19
# Room that names do not need is shared among the figures, up to this much for each.
_MOST_SPREAD = 16
_WIDEST_NAME = 150
# A table starts on a new page unless this many bands fit on the current one.
_FEWEST_BANDS = 6
_MOST_IN_HALF = 13
_ABBREVIATIONS = {
    "Next avg": "NextAv",
    "Next hcp": "Hcp",
    "Games": "Gms",
    "High game": "HG",
    "High series": "HS",
    "Points": "Pts",
}
_FRACTIONS = ("¼", "½", "¾")
# The share of a page up to which a table is kept on one page.
_KEPT_WHOLE = {RECAP: 0.8, MATCHES: 0.7, SUMS: 0.7}


class _Scale(NamedTuple):
    """The sizes of a table's type, and the room on each side of a cell's text."""

    cell: float
    heading: float
    heading_height: float
    pad: float
    smallest_name: float
    """The share of its size that a long name may shrink to."""


_USUAL = _Scale(8.5, 7.5, 13, 3.5, 0.85)
_COMPACT = _Scale(7.2, 6.5, 9.5, 1.9, 0.76)


class _Look(NamedTuple):
    section: str
    scale: _Scale
    columns: Sequence[Column]
    edges: list[float]

    def style(self, column: Column, text: str) -> Style:
        if column.kind == MOVE:
            return Style(REGULAR, 7.5, {"▲": GREEN, "▼": RED}.get(text[:1], RULE))
        ranked_by: tuple[str, ...] = ("Won",)
        if self.section == STANDINGS:
            ranked_by = ("Place", "Team", next(each.label for each in self.columns if each.kind == POINTS))
        strong = column.label in ranked_by
        return Style(BOLD if strong else REGULAR, self.scale.cell)


def table_blocks(
    section: Section, room: float, page_height: float, peers: Sequence[Table]
) -> Iterator[Block]:
    """A section's tables as blocks: side by side where it asks for that, and each whole unless it is long.

    They line up with any `peers` that have the same columns.
    """
    tables = section.tables
    if _is_compact(section):
        yield from _compact_rosters(tables, room, page_height)
        return
    if section.kind == MATCHES and tables:
        tables = _divided(tables[0], section.across)
    across = section.across if section.kind != MATCHES else len(tables) or 1
    each = (room - _GUTTER * (across - 1)) / across
    edges: dict[tuple[Column, ...], list[float]] = {}
    for start in range(0, len(tables), across):
        laid = []
        for table in tables[start : start + across]:
            columns = tuple(table.columns)
            if columns not in edges:
                alike = [other for other in (*tables, *peers) if tuple(other.columns) == columns]
                edges[columns] = _edges(alike, each, _USUAL)
            laid.append(_rows(table, _Look(section.kind, _USUAL, columns, edges[columns])))
        yield from [_ROOM_TO_CUT if section.kind == SUMS else _GAP] if start else []
        yield from _abreast(laid, each + _GUTTER, page_height * _KEPT_WHOLE.get(section.kind, 0.25))


def _is_compact(section: Section) -> bool:
    return section.kind == ROSTERS and section.across > 1 and bool(section.tables)


def key_to(section: Section) -> str:
    """What the headings that are shortened on paper stand for."""
    return "HG is the high game, and HS the high series." * _is_compact(section)


def _compact_rosters(rosters: Sequence[Table], room: float, page_height: float) -> Iterator[Block]:
    """Two across, in small type. A name stays on one line, so a pair with a long one stands full width."""
    tables = [_abbreviated(table) for table in rosters]
    half, whole = (
        _Look(ROSTERS, _COMPACT, tables[0].columns, _edges(tables, each, _COMPACT))
        for each in ((room - _GUTTER) / 2, room)
    )
    longest = (half.edges[1] - 2 * _COMPACT.pad) / (_COMPACT.smallest_name + 0.02)
    name = Style(REGULAR, _COMPACT.cell)
    for start in range(0, len(tables), 2):
        pair = range(start, min(start + 2, len(tables)))
        fits = all(name.width(str(row[0])) <= longest for at in pair for row in tables[at].rows)
        for abreast in [pair] if fits else [[at] for at in pair]:
            laid = [_titled(rosters[at].title, tables[at], half if fits else whole) for at in abreast]
            yield from [_GAP] if abreast[0] else []
            yield from _abreast(laid, half.edges[-1] + _GUTTER, page_height / 4)


def _abbreviated(table: Table) -> Table:
    """With no title. If half a page cannot hold the week's games, their total stands alone."""
    if len(table.columns) > _MOST_IN_HALF:
        table = table.without(*(each.label for each in table.columns if re.fullmatch(r"G\d", each.label)))
    columns = [each._replace(label=_ABBREVIATIONS.get(each.label, each.label)) for each in table.columns]
    return table._replace(title="", columns=columns)


def _titled(title: str, table: Table, look: _Look) -> list[Block]:
    heading, *rows = _rows(table, look)
    above = lines_of(title, Style(BOLD, 8), look.edges[-1], x=look.scale.pad)
    return [stack([*above, heading]), *rows]


def _divided(table: Table, parts: int) -> list[Table]:
    size = ceil(len(table.rows) / table.band / parts) * table.band
    return [
        table._replace(rows=table.rows[start : start + size]) for start in range(0, len(table.rows), size)
    ]


def _abreast(tables: list[list[Block]], step: float, most_kept_whole: float) -> list[Block]:
    """Set tables side by side.

    Tables too tall to keep whole become a block for each band, which repeats the heading on a new page.
    """

    def beside(blocks: Sequence[Block]) -> Block:
        return overlay((index * step, 0, block) for index, block in enumerate(blocks))

    if max(sum(block.height for block in table) for table in tables) <= most_kept_whole:
        return [beside([stack(table) for table in tables])]
    heading, *bands = (
        beside([table[index] if index < len(table) else Block(0) for table in tables])
        for index in range(max(map(len, tables)))
    )
    first, rest = bands[:_FEWEST_BANDS], bands[_FEWEST_BANDS:]
    return [stack([heading, *first]), *(band._replace(heading=heading) for band in rest)]


def _edges(tables: Sequence[Table], room: float, scale: _Scale) -> list[float]:
    """Where each column starts, and the last one ends. Tables with the same columns line up."""
    columns, cell, head = tables[0].columns, Style(BOLD, scale.cell), Style(BOLD, scale.heading)
    rows = [row for table in tables for row in table.shown]
    titles = [table.title for table in tables]
    needs = []
    for index, column in enumerate(columns):
        texts = {row[index] for row in rows}.union(titles if column.kind == NAME else [])
        # A lone table can afford a heading on two lines, which leaves more room for names.
        may_wrap = len(tables) == 1 or columns[0].kind != NAME
        words = column.label.split() if may_wrap else [column.label]
        need = max(*map(head.width, words), *map(cell.width, texts)) + 2 * scale.pad
        need += cell.width("½") if column.kind == POINTS else 0
        box = _POINTS_BOX_WIDTH if column.label == "Pts" else _BOX_WIDTH
        needs.append(max(need, box) if column.kind == BOX else min(need, _WIDEST_NAME))
    names = sum(column.kind == NAME for column in columns)
    spread = min(max(room - sum(needs), 0) / len(columns), _MOST_SPREAD)
    widths = [
        0 if column.kind == NAME else need + spread for column, need in zip(columns, needs, strict=True)
    ]
    name_width = (room - sum(widths)) / names
    return [0, *accumulate(width or name_width for width in widths)]


def _rows(table: Table, look: _Look) -> list[Block]:
    """The heading, then a block for each band of rows."""
    room = look.edges[-1]
    scale = look.scale
    styles = [Style(BOLD, scale.cell if text == table.title else scale.heading) for text in table.headings]
    heading = _row(table.headings, styles, look, least=scale.heading_height)
    blocks = [heading._replace(fills=[Fill(0, 0, room, heading.height, HEAD)])]
    least = _BOX_HEIGHT if look.section == RECAP else 0
    rows = [_row(row, [*map(look.style, look.columns, row)], look, least) for row in table.shown]
    if look.section == SUMS:
        rows[-1] = _row(table.shown[-1], [Style(BOLD)] * len(look.columns), look, least)
    for number, start in enumerate(range(0, len(rows), table.band)):
        band = stack(rows[start : start + table.band]) if table.band > 1 else rows[start]
        fills = [Fill(0, 0, room, band.height, STRIPE)] if number % 2 and look.section != RECAP else []
        if look.section == RECAP:
            fills += [Fill(edge - 0.25, 0, 0.5, band.height, RULE) for edge in look.edges]
        if look.section == RECAP or start + table.band >= len(rows):
            fills.append(Fill(0, band.height - 0.5, room, 0.5, RULE))
        blocks.append(band._replace(fills=fills))
    return blocks


def _fitted(column: Column, text: str, style: Style, room: float, smallest: float) -> tuple[Style, list[str]]:
    """Fit a cell's text to its column. A name that is too long is set smaller before it is wrapped."""
    if column.kind == NAME and style.width(text) > room:
        share = max(room / style.width(text), smallest)
        style = style._replace(size=int(10 * style.size * share) / 10)
    return style, style.wrap(text, room)


def _row(cells: Sequence[str], styles: Sequence[Style], look: _Look, least: float) -> Block:
    pad = look.scale.pad
    filled = [
        (
            column,
            left,
            right,
            *_fitted(column, text, style, right - left - 2 * pad + 0.01, look.scale.smallest_name),
        )
        for column, left, right, style, text in zip(
            look.columns, look.edges, look.edges[1:], styles, cells, strict=False
        )
        if text
    ]
    height = max(least, *(len(lines) * style.leading + 1.8 for *_, style, lines in filled))
    texts = []
    for column, left, right, style, lines in filled:
        y = (height - len(lines) * style.leading) / 2
        for line in lines:
            if column.is_text:
                texts.append(Text(left + pad, y, line, style))
            elif column.kind == BOX:
                texts.append(Text((left + right - style.width(line)) / 2, y, line, style))
            else:
                # Fractions hang to the right, so that the units of points line up.
                hang = style.width("½") if column.kind == POINTS and not line.endswith(_FRACTIONS) else 0
                texts.append(right_aligned(right - pad - hang, y, line, style))
            y += style.leading
    return Block(height, texts)
