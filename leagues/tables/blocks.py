"""Cut a sheet's lines into tables: one for each heading, however often it is repeated down or across."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, dropwhile, groupby, pairwise
from statistics import mode

from leagues.tables.heading_lines import NAMING, caption_of, continues, find_headings
from leagues.tables.headings import Spellings, heading_key
from leagues.tables.panels import page_by_page, panels_of
from leagues.tables.printed import SPACE, Block, Cell, Printed, joined

_TALLEST = 3


def find_blocks(lines: Sequence[Printed], spellings: Spellings) -> list[Block]:
    pool = _Pool(spellings)
    for whole in _under_headings(lines, spellings):
        for block in _by_shape(whole):
            for panel in page_by_page(list(panels_of(block)), block.lines):
                pool.add(panel)
    return list(pool.blocks.values())


def _under_headings(lines: Sequence[Printed], spellings: Spellings) -> list[Block]:
    blocks, heading = [Block()], list[Printed]()
    for line, is_heading in zip(lines, find_headings(lines, spellings), strict=True):
        goes_on = heading and heading[0].is_placed and continues(line, heading[0], spellings)
        if len(heading) < _TALLEST and (is_heading or goes_on):
            heading.append(line)
            continue
        if heading:
            blocks.append(_block_under(heading, blocks[-1], spellings))
        heading = [line] * is_heading
        blocks[-1].lines += [line] * (not is_heading)
    return blocks


def _block_under(heading: list[Printed], before: Block, spellings: Spellings) -> Block:
    """The main line starts furthest left, over the names. With single spaces, it is the longest."""
    main = max(reversed(heading), key=lambda it: (not it.is_placed or -it.cells[0].left // 3, len(it.cells)))
    titles = _titles_after(before, heading[0])
    while titles and len(heading) < _TALLEST and continues(titles[-1], main, spellings):
        heading.insert(0, titles.pop())
    return Block(heading, main, titles)


def _titles_after(block: Block, heading: Printed) -> list[Printed]:
    """Take the lines below a table's last row for the next one's titles, up to any empty line between."""
    start = len(block.lines)
    while start and not block.lines[start - 1].has_figures:
        start -= 1
    rows = [line.place.row for line in [*block.lines[start:], heading]]
    if block.main and block.lines[start:] and (not start or rows[0] == block.lines[start - 1].place.row + 1):
        start += next((at for at, (one, two) in enumerate(pairwise(rows), 1) if two > one + 1), 0)
    titles, block.lines = block.lines[start:], block.lines[:start]
    return titles


def _by_shape(block: Block) -> Iterator[Block]:
    """Rows with no places before their names, under a title below rows that have, are another table."""
    runs = [list(run) for _, run in groupby(block.lines, key=lambda line: line.has_figures)]
    part, had_lead = Block(block.heading, block.main), None
    for at, run in enumerate(runs):
        leads = {line.shape[0] == "n" for line in run if "w" in line.shape}
        if run[0].has_figures and len(leads) == 1 and not run[0].is_grid:
            if had_lead is not None and leads != {had_lead}:
                part.lines, titles = part.lines[: -len(runs[at - 1])], runs[at - 1]
                yield part
                part = Block(lines=list(titles))
            [had_lead] = leads
        part.lines += run
    yield part


class _Pool:
    """Joins the tables that have one heading, if its columns stand alike."""

    def __init__(self, spellings: Spellings) -> None:
        self._spellings = spellings
        self.blocks: dict[object, Block] = {}
        self._last: dict[object, Block] = {}

    def add(self, part: Block) -> None:
        """A heading over the names may be a team's or a division's name, so it becomes a title of its own."""
        if not part.main:
            leads = [line.shape[0] for line in part.entries]
            self.blocks.setdefault(mode(leads or [""]), Block()).lines += part.lines
            return
        caption = caption_of(part.main, part.entries, self._spellings)
        rest = [cell for cell in part.main.cells if cell not in caption]
        key = (part.main.is_grid, *(heading_key(cell.text) for cell in rest))
        key += tuple(cell.left - rest[0].left for cell in rest if part.main.is_grid)
        beyond = [cell for cell in rest if not caption or cell.left > caption[-1].left]
        copy = next(copy for copy in count() if _stand_alike(beyond, self.blocks.get((key, copy), part)))
        block = self.blocks.setdefault((key, copy), _without(caption, part.heading, part.main))
        # The pages of a PDF, and the tables across one, can each have their own margin.
        shift = part.main.cells[-1].right - (block.main or part.main).cells[-1].right if rest else 0
        lines = [
            it if it.is_grid and it.cells[0].left < shift else it.part(it.cells, shift) for it in part.lines
        ]
        if caption:
            below = max((at + 1 for at, line in enumerate(lines) if part.is_above(line)), default=0)
            lines.insert(below, replace(part.main, cells=[joined(caption)], is_caption=True))
        if lines and lines[0].has_figures and (last := self._last.get(key, block)) is not block:
            # These rows go on from a table of other widths, and so are under its titles.
            above = dropwhile(lambda line: not line.has_figures, reversed(last.lines))
            block.lines += [line for line in above if not line.has_figures][::-1]
        block.lines += lines
        self._last[key] = block


def _without(caption: Sequence[Cell], heading: Sequence[Printed], main: Printed) -> Block:
    """An empty block. In `# 2 Team Otter`, the word `Team` is no heading."""
    if len(caption) > 1 and any(map(str.isdigit, joined(caption).text)):
        name = joined(caption)._replace(text=NAMING)
        cells = sorted([name, *(cell for cell in main.cells if cell not in caption)], key=lambda it: it.left)
        main = main.part(cells)
    return Block([main if line.place == main.place else line for line in heading], main)


def _stand_alike(cells: Sequence[Cell], block: Block) -> bool:
    """Whether a PDF's headings are spaced as that block's last ones. In text, no spacing can be relied on."""
    others = block.main.cells if block.main and block.main.is_exact else []
    shifts = [one.left - other.left for one, other in zip(cells[::-1], others[::-1], strict=False)]
    return max(shifts, default=0) - min(shifts, default=0) < SPACE
