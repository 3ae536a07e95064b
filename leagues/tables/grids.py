"""Choose how a block's lines are put into columns."""

import re
from collections.abc import Sequence

from leagues.tables.columns import Grid, by_index, by_order, by_position
from leagues.tables.printed import PAIR, Block, Printed

MAX_WIDTH = 60


def grids_of(block: Block) -> list[Grid]:
    """There are two ways to try where positions are ragged, as in copied text."""
    lines = [line for line in block.lines if not line.is_caption]
    cells = [line for line in lines if line.is_grid and line.cells[-1].left < MAX_WIDTH]
    if block.main.is_grid if block.main else len(cells) * 2 > len(lines):
        grids = [by_index(cells, block.heading)]
    else:
        grids = _of_words([line for line in lines if not line.is_grid and not line.is_numbered])
    return [_with_pairs_parted(grid) for grid in grids if grid.rows and grid.width <= MAX_WIDTH]


def _of_words(lines: Sequence[Printed]) -> list[Grid]:
    # Unless the table has a column for them, these are in notes below it.
    if not next((line.is_business for line in lines if line.has_figures), False):
        lines = [line for line in lines if not line.is_business or "nnn" in line.shape]
    entries = [line for line in lines if line.has_figures]
    ending_in_a_figure = [line for line in lines if re.fullmatch("n*w+[n-]+", line.shape)]
    if len(entries) * 2 < len(ending_in_a_figure):
        entries = ending_in_a_figure
    if entries and sum(line.is_placed for line in entries) * 2 <= len(entries):
        return by_order(entries)
    spread = [line for line in lines if line.is_placed]
    placed = by_position([line for line in spread if line.has_figures or not re.search(r"\d", line.text)])
    astray = set(entries) - set(placed.rows)
    if any(line.is_exact for line in entries):
        is_sound = sum(line.is_placed for line in astray) * 5 <= len(entries)
    else:
        is_sound = not astray and not _is_ragged(placed)
    return [placed] if is_sound else [placed, *by_order(entries)]


def _is_ragged(grid: Grid) -> bool:
    """Whether one column seems to have come apart, or numbers have run into the names."""
    fullest = max((sum(map(bool, row)) for row in grid.rows.values()), default=0)
    run_in = sum(bool(re.match(r"\d+ \D", cell)) for row in grid.rows.values() for cell in row)
    return grid.width > fullest or run_in * 4 > len(grid.rows)


def _with_pairs_parted(grid: Grid) -> Grid:
    """`41 - 19` is won and lost."""
    for at in reversed(range(grid.width)):
        if sum(bool(PAIR.fullmatch(cell)) for cell in grid.column(at)) * 2 > len(grid.rows):
            for row in grid.rows.values():
                row[at : at + 1] = pair.groups() if (pair := PAIR.fullmatch(row[at])) else (row[at], "")
            grid.edges = [*grid.edges[: at + 1], *grid.edges[at:]]
            grid.other_placings.clear()
    return grid
