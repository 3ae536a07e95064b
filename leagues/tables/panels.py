"""Tables that stand side by side, taken one after the other."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf

from leagues.tables.headings import heading_key
from leagues.tables.printed import SPACE, Block, Printed


def panels_of(block: Block) -> Iterator[Block]:
    """A heading that ends as its first half does stands over two tables, if the second has names too."""
    heading, main, lines = block.heading, block.main, block.lines
    middle = _start_of_second_heading(main) if main else 0
    if not main or not middle:
        yield block
        return
    if any(line.shape.startswith("wn") for line in lines):
        lines = [_with_span(line, main, middle) for line in lines]
    first = next((at for at, line in enumerate(lines) if line.has_figures), len(lines))
    cuts = [_cut(line, main, middle) for line in lines]
    # A title above both tables goes with the first.
    cuts[:first] = [cut or len(line.cells) for line, cut in zip(lines[:first], cuts, strict=False)]
    has_names = any(re.search("w.*n", line.shape[cut:]) for line, cut in zip(lines, cuts, strict=True))
    texts = [cell.text for cell in main.cells]
    if not has_names and texts[:middle] != texts[middle : 2 * middle]:
        yield Block(heading, main, lines)
        return
    halves = [middle if line is main else _cut(line, main, middle) for line in heading]
    [left], [right] = _parted([main], [middle])
    upper, others = _parted(heading, halves)
    own, rest = _parted(lines, cuts)
    yield Block([left if it.place == main.place else it for it in upper], left, own)
    if rest:
        yield from panels_of(Block([right if it.place == main.place else it for it in others], right, rest))


def page_by_page(panels: Sequence[Block], lines: Sequence[Printed]) -> Sequence[Block]:
    """Tables that run over a page are read across each page before the next."""
    pages = {line.place.worksheet for line in lines if line.has_figures}
    if len(panels) < 2 or len(pages) < 2:
        return panels
    parts = (
        replace(panel, lines=[line for line in panel.lines if line.place.worksheet == page])
        for page in dict.fromkeys(line.place.worksheet for line in lines)
        for panel in panels
    )
    return [part for part in parts if part.lines]


def _start_of_second_heading(main: Printed) -> int:
    keys = [heading_key(cell.text) for cell in main.cells]
    return next((at for at in range(2, len(keys) - 1) if keys[at - 2 : at] == keys[-2:]), 0)


def _parted(lines: Sequence[Printed], cuts: Sequence[int]) -> tuple[list[Printed], list[Printed]]:
    pairs = list(zip(lines, cuts, strict=True))
    left = [line.part(line.cells[:cut]) for line, cut in pairs if cut]
    rest = (replace(line, cells=line.cells[cut:], panel=line.panel + 1) for line, cut in pairs)
    return left, [line for line in rest if line.cells]


def _with_span(line: Printed, main: Printed, middle: int) -> Printed:
    """Copied from a web page, a team's name that spans the first table takes only one cell."""
    if not line.is_grid or not line.shape.startswith("ww") or line.cells[1].left != 1:
        return line
    return line.part([line.cells[0], *line.part(line.cells[1:], 1 - main.cells[middle].left).cells])


def _cut(line: Printed, main: Printed, middle: int) -> int:
    """How many of a line's cells are the first table's."""
    start, end = main.cells[middle - 1].right, main.cells[middle].left
    if line.is_grid:
        return sum(cell.left < start for cell in line.cells)
    if not main.is_placed:
        # With single spaces, the second name starts it, less as many figures as stand before the first.
        both = re.fullmatch("(n*)(w+[n-]{2,})w+[n-]{2,}", line.shape)
        return len(both[2]) if both else len(line.cells)
    rights, lefts = [-inf, *(cell.right for cell in line.cells)], [*(cell.left for cell in line.cells), inf]
    gaps = list(zip(rights, lefts, strict=True))
    cut = max(range(len(gaps)), key=lambda at: min(gaps[at][1], end) - max(gaps[at][0], start))
    return cut if gaps[cut][1] - gaps[cut][0] > SPACE else len(line.cells)
