"""Put the words of printed lines into columns: by where they stand, or else by their order and size."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import combinations, islice, pairwise
from statistics import median, multimode
from typing import NamedTuple

from leagues.tables.figures import is_figure, number_in
from leagues.tables.printed import SPACE, Cell, Printed, joined, runs_of
from leagues.tables.rows import Edges

_MOST_PLACINGS = 500
_MOST_FIGURES = 40
# A bowler's hand or sex, which single spaces join to the name.
_FLAGS = ("LR", "MFW")


@dataclass
class Grid:
    """The lines that fit the columns. `edges` is empty if only the order of the figures was known."""

    rows: dict[Printed, list[str]]
    edges: Sequence[Edges] = ()
    other_placings: dict[Printed, "_Placings"] = field(default_factory=dict)
    """For a line with too few figures, every way to put them."""

    @property
    def width(self) -> int:
        return max(map(len, self.rows.values()), default=0)

    def column(self, at: int) -> list[str]:
        return [cells[at] for cells in self.rows.values()]


def by_index(lines: Sequence[Printed], heading: Sequence[Printed]) -> Grid:
    """A grid's lines, which have their columns already."""
    width = max((int(line.cells[-1].left) + 1 for line in (*heading, *lines)), default=0)
    rows = {line: [""] * width for line in lines}
    for line, cells in rows.items():
        for cell in line.cells:
            cells[int(cell.left)] = cell.text
    return Grid(rows, [Edges(at, at + 0.5) for at in range(width)])


def by_position(lines: Sequence[Printed]) -> Grid:
    """A column is a strip that the lines' words cover, between strips that none does.

    Only the figures and names are used, as a heading can stand well to the side of its column.
    """
    runs = {line: runs_of(line.cells) for line in lines}
    dense = _strips([cell for cells in runs.values() for cell in cells], least=len(lines) // 3 + 1)
    held = [[cell for cells in runs.values() for cell in cells if cell.overlap(it) > 0] for it in dense]
    of_figures = [it for it, cells in zip(dense, held, strict=True) if _are_figures(cells)]

    def is_astray(cell: Cell) -> bool:
        is_word = not is_figure(cell.text)
        return sum(cell.overlap(it) > 0 for it in (of_figures if is_word else dense)) > (not is_word)

    regular = [cells for cells in runs.values() if not any(map(is_astray, cells))]
    strips = _with_whole_names(_strips([cell for cells in regular for cell in cells], least=1), regular)
    rows = {line: in_strips(cells, strips) for line, cells in runs.items()} if strips else {}
    figures = [
        at for at in range(len(strips)) if _are_figures([row[at][0] for row in rows.values() if row[at]])
    ]
    return Grid(
        {
            line: [joined(cells).text if cells else "" for cells in row]
            for line, row in rows.items()
            if all(len(row[at]) < 2 for at in figures)
            and sum(not _are_figures(row[at]) for at in figures if row[at]) < 2
        },
        strips,
    )


def _are_figures(cells: Sequence[Cell]) -> bool:
    return sum(is_figure(cell.text) for cell in cells) * 4 > len(cells) * 3


def _strips(cells: Sequence[Cell], *, least: int) -> list[Edges]:
    strips, depth, start = [], 0, 0.0
    for x, step in sorted([(cell.left, 1) for cell in cells] + [(cell.right, -1) for cell in cells]):
        depth += step
        if step > 0 and depth == least:
            start = x
        elif step < 0 and depth == least - 1:
            strips.append(Edges(start, x))
    return strips


def _with_whole_names(strips: Sequence[Edges], rows: Sequence[Sequence[Cell]]) -> list[Edges]:
    """The digits of `Club 300` or `3 Amigos` can stick out past every other name, but are no column."""
    whole = list(strips[:1])
    for before, strip in pairwise(strips):
        bridges = sum(
            two.left - one.right <= SPACE and not (is_figure(one.text) and is_figure(two.text))
            for row in rows
            for one, two in pairwise(row)
            if one.overlap(before) > 0 and two.overlap(strip) > 0
        )
        fewest = min(sum(any(cell.overlap(it) > 0 for cell in row) for row in rows) for it in (before, strip))
        if bridges == fewest <= len(rows) / 2:
            whole[-1] = Edges(whole[-1].left, strip.right)
        else:
            whole.append(strip)
    return whole


def in_strips(cells: Sequence[Cell], strips: Sequence[Edges]) -> list[list[Cell]]:
    """The cells of each strip. A cell goes to the one that it overlaps most."""
    row: list[list[Cell]] = [[] for _ in strips]
    for cell in cells:
        row[max(range(len(strips)), key=lambda at: cell.overlap(strips[at]))].append(cell)
    return row


class _Parts(NamedTuple):
    """A line's figures before its name, its name's words, the figures after it, and any last words."""

    lead: list[str]
    name: list[str]
    figures: list[str]
    tail: str


class _Layout(NamedTuple):
    sizes: list[str]
    """A typical figure for each column."""
    usual: list[int]
    """The columns that most rows fill."""
    ending_names: list[list[str]]
    """The rows whose first figure is the end of their name."""


class _Placings(NamedTuple):
    before: list[str]
    name: list[str]
    flag: list[str]
    figures: list[str]
    tail: list[str]
    sizes: Sequence[str]

    def row(self, columns: Sequence[int], in_name: int = 0) -> list[str]:
        placed = dict(zip(columns, self.figures[in_name:], strict=True))
        figures = [placed.get(at, "") for at in range(len(self.sizes))]
        return [*self.before, " ".join(self.name + self.figures[:in_name]), *self.flag, *figures, *self.tail]

    def rows(self) -> Iterator[list[str]]:
        """The likeliest first. The first figure may also be the end of the name."""
        for in_name in range(2):
            figures = self.figures[in_name:]
            ways = islice(combinations(range(len(self.sizes)), len(figures)), _MOST_PLACINGS)
            for way in sorted(
                ways, key=lambda way: sum(map(_unlike, figures, (self.sizes[at] for at in way)))
            ):
                yield self.row(way, in_name)


def by_order(lines: Sequence[Printed]) -> list[Grid]:
    """Where a zero was printed blank, each figure goes to the column whose figures are most like it."""
    parts = {line: each for line in lines if (each := _parts(line))}
    has_tail = sum(bool(each.tail) for each in parts.values()) * 2 > len(parts)
    parts = {line: each for line, each in parts.items() if has_tail or not each.tail}
    layouts = _layouts([each.figures for each in parts.values()]) if parts else []
    return [_grid(parts, layout, has_tail=has_tail) for layout in layouts]


def _grid(parts: Mapping[Printed, _Parts], layout: _Layout, *, has_tail: bool) -> Grid:
    lead = _commonest(len(each.lead) for each in parts.values())
    first, last = (_flags([each.name[end] for each in parts.values()]) for end in (0, -1))
    grid = Grid({})
    for line, each in parts.items():
        name, figures = list(each.name), each.figures
        hand, sex = (
            name.pop(end) if name and name[end] in it else "" for end, it in ((0, first), (-1, last))
        )
        if figures in layout.ending_names:
            name, figures = [*name, figures[0]], figures[1:]
        before = [*each.lead, *[""] * lead][:lead] + [hand] * bool(first)
        name = each.lead[lead:] + name
        placings = _Placings(before, name, [sex] * bool(last), figures, [each.tail] * has_tail, layout.sizes)
        is_usual = len(figures) == len(layout.usual)
        grid.rows[line] = placings.row(layout.usual if is_usual else _likeliest(figures, layout.sizes))
        grid.other_placings[line] = placings
    return grid


def _commonest(counts: Iterable[int]) -> int:
    return min(multimode(counts))


def _parts(line: Printed) -> _Parts | None:
    words, shape = [cell.text for cell in line.cells], line.shape.replace("-", "n")
    found = re.fullmatch("(n*)(w(?:w|nw)*)(n+)(w*)", shape)
    if not found or len(found[3]) > _MOST_FIGURES:
        return None
    lead, name, figures, tail = (words[slice(*found.span(group))] for group in range(1, 5))
    return _Parts(lead, name, figures, " ".join(tail))


def _flags(words: Sequence[str]) -> frozenset[str]:
    sets = map(frozenset, _FLAGS)
    return next((it for it in sets if sum(word in it for word in words) * 2 > len(words)), frozenset())


def _layouts(rows: Sequence[list[str]]) -> list[_Layout]:
    """Sizes alone cannot well place one rare column among like ones, so the sums get a few to choose from."""
    layout = _layout(rows)
    columns = range(len(layout.sizes))
    if len(layout.usual) != len(columns) - 1:
        return [layout]
    [rare] = set(columns) - set(layout.usual)
    sizes = [layout.sizes[at] for at in layout.usual]
    return [
        _Layout(
            [*sizes[:at], layout.sizes[rare], *sizes[at:]],
            [it for it in columns if it != at],
            layout.ending_names,
        )
        for at in (rare, rare + 1, rare + 2, rare - 1)
        if at in columns
    ]


def _layout(rows: Sequence[list[str]]) -> _Layout:
    """A row with more figures than most adds columns, where it differs from the nearest usual row."""
    count = _commonest(map(len, rows))
    usual = {at: row for at, row in enumerate(rows) if len(row) == count}
    layout = _Layout([_typical(cells) for cells in zip(*usual.values(), strict=True)], list(range(count)), [])
    for at, row in sorted(enumerate(rows), key=lambda pair: len(pair[1])):
        if len(row) <= count:
            continue
        near = usual[min(usual, key=lambda other: abs(other - at))]
        if row[0].isdecimal() and _likeliest(near, row)[0]:
            layout.ending_names.append(row)
            row = row[1:]
        if len(row) > len(layout.sizes):
            like = dict(zip(layout.usual, near, strict=True))
            taken = _likeliest([like.get(column, size) for column, size in enumerate(layout.sizes)], row)
            sizes = [
                layout.sizes[taken.index(column)] if column in taken else it for column, it in enumerate(row)
            ]
            layout = layout._replace(sizes=sizes, usual=[taken[column] for column in layout.usual])
    return layout


def _typical(cells: Sequence[str]) -> str:
    middle = median(map(_size, cells))
    return min(cells, key=lambda cell: abs(_size(cell) - middle))


def _size(cell: str) -> float:
    return math.log1p(abs(float(number_in(cell.lstrip("abiv"), may_be_grouped=True) or number_in(cell) or 0)))


@lru_cache(maxsize=8192)
def _unlike(cell: str, typical: str) -> float:
    marks = sum((mark in cell) != (mark in typical) for mark in ".%")
    # A zero could stand in any column.
    return marks + (abs(_size(cell) - _size(typical)) if _size(cell) and _size(typical) else 1)


def _likeliest(figures: Sequence[str], sizes: Sequence[str]) -> list[int]:
    """The column for each figure, keeping their order."""
    best: list[tuple[float, list[int]]] = [(0, [])] * (len(sizes) - len(figures) + 1)
    for index, figure in enumerate(figures):
        best = [
            (cost + _unlike(figure, sizes[index + gaps]), [*columns, index + gaps])
            for gaps in range(len(best))
            for cost, columns in [min(best[: gaps + 1])]
        ]
    return min(best)[1]
