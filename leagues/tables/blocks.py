"""Cut a sheet's lines into tables: one for each heading, however often it is repeated down or across."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby, pairwise
from statistics import mode

from leagues.tables.figures import is_figure
from leagues.tables.headings import Spellings, heading_key
from leagues.tables.panels import panels_of
from leagues.tables.printed import Cell, Printed, joined

NAMING = "name"
"""The role, among the spellings, of a heading that stands over names."""
_LOOK_AHEAD, _TALLEST = 4, 3


@dataclass
class Block:
    """`heading` is its lines from the top, of which `main` is the fullest. `lines` begins with its titles."""

    heading: list[Printed] = field(default_factory=list)
    main: Printed | None = None
    lines: list[Printed] = field(default_factory=list)

    @property
    def entries(self) -> list[Printed]:
        return [line for line in self.lines if line.has_figures]

    @cached_property
    def has_captions(self) -> bool:
        """Whether its names are headed by teams or divisions. One word over them all only says `Name`."""
        return len({line.text for line in self.lines if line.is_caption}) > 1

    def is_above(self, line: Printed) -> bool:
        """Whether a line is a title, before the first heading."""
        heading = self.main.place if self.main else None
        return bool(heading and line.place.worksheet == heading.worksheet and line.place.row < heading.row)


def find_blocks(lines: Sequence[Printed], spellings: Spellings) -> list[Block]:
    pooled: dict[object, Block] = {}
    for whole in _under_headings(lines, spellings):
        for block in _by_shape(whole):
            for heading, main, body in panels_of(block.heading, block.main, block.lines):
                _pool(Block(heading, main, body), pooled, spellings)
    return list(pooled.values())


def _under_headings(lines: Sequence[Printed], spellings: Spellings) -> list[Block]:
    known = [_is_known_heading(line, spellings) for line in lines]
    marks = [is_known or _stands_over_figures(lines, at, known) for at, is_known in enumerate(known)]
    blocks, at = [Block()], 0
    while at < len(lines):
        end = at + 1
        if not marks[at]:
            blocks[-1].lines.append(lines[at])
        else:
            while end < min(len(lines), at + _TALLEST) and (
                marks[end] or (lines[at].is_placed and _continues(lines[end], lines[at], spellings))
            ):
                end += 1
            heading = list(lines[at:end])
            main = max(
                reversed(heading),
                key=lambda line: (not line.is_placed or -line.cells[0].left // 3, len(line.cells)),
            )
            titles = _titles_after(blocks[-1], heading[0])
            while titles and len(heading) < _TALLEST and _continues(titles[-1], main, spellings):
                heading.insert(0, titles.pop())
            blocks.append(Block(heading, main, titles))
        at = end
    return blocks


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


def _known_words(line: Printed, spellings: Spellings) -> list[str]:
    return [cell.text for cell in line.cells if not is_figure(cell.text) and spellings.roles_of(cell.text)]


def _is_known_heading(line: Printed, spellings: Spellings) -> bool:
    """Figures can head a column, as `10` and `-1-` do, and a team's name or number can head the names."""
    known = _known_words(line, spellings)
    different = len(set(map(heading_key, known)))
    names = any(NAMING in spellings.roles_of(word) for word in known)
    figures = sum(is_figure(cell.text) and not spellings.roles_of(cell.text) for cell in line.cells)
    prose = sum(cell.text.islower() and cell.text not in known for cell in line.cells) * (not line.is_grid)
    if (
        "=" in line.text
        or prose > 2
        or figures * 4 > len(line.cells)
        or len(known) * 3 < line.shape.count("w")
    ):
        return False
    if line.is_numbered or not line.is_placed:
        is_enough = different > 2 + line.is_numbered or (names and len(known) == line.shape.count("w") > 2)
        return is_enough and len(known) * 5 >= 2 * line.shape.count("w")
    return different > 2 or (different == 2 and names and "n" not in line.shape)


def _stands_over_figures(lines: Sequence[Printed], at: int, known: Sequence[bool]) -> bool:
    """Headings in any language."""
    line = lines[at]
    ahead = range(at + 1, min(at + 1 + _LOOK_AHEAD, len(lines)))
    first = next((each for each in ahead if lines[each].has_figures or known[each]), None)
    if first is None or known[first] or lines[first].is_grid != line.is_grid or "=" in line.text:
        return False
    below, figures = lines[first], line.shape.count("n")
    numbers = [cell for cell in below.cells if is_figure(cell.text)]
    if (
        line.is_numbered
        or re.search(r"\b\d{3}\b", line.text)
        or figures * 5 > len(line.cells) * (line.is_placed and not line.is_grid)
    ):
        return False
    if not line.is_placed:
        # Single spaces leave only the count to tell them from a name.
        is_capitalised = all(not cell.text[0].islower() for cell in line.cells)
        return not below.is_placed and is_capitalised and len(line.cells) > max(len(numbers), 4)
    reach = 0 if line.is_grid else -2
    over = sum(
        not is_figure(phrase.text) and any(phrase.overlap(number) > reach for number in numbers)
        for phrase in line.phrases
    )
    is_top = line.is_grid and at < _LOOK_AHEAD and all(len(each.cells) < 2 for each in lines[:at])
    return over > 1 or (
        over == 1 and is_top and len(line.cells) >= len(below.cells) and not re.search(r":|\d\d", line.text)
    )


def _continues(line: Printed, main: Printed, spellings: Spellings) -> bool:
    """Whether a line next to a heading is more of it."""
    known = len(_known_words(line, spellings)) + line.text.count("+")
    if line.is_numbered or line.has_figures or line.is_grid != main.is_grid:
        return False
    if not main.is_placed:
        return known * 2 > len(line.cells)
    is_indented = line.cells[0].left > main.phrases[0].right
    is_short = all(len(phrase.text.split()) < 4 for phrase in line.phrases)
    return is_indented and is_short and (len(line.phrases) > 1 or known == len(line.cells))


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


def _pool(block: Block, pooled: dict[object, Block], spellings: Spellings) -> None:
    """A heading over the names may be a team's or a division's name, so it becomes a title of its own."""
    if not block.main:
        leads = [line.shape[0] for line in block.entries]
        pooled.setdefault(mode(leads or [""]), Block()).lines += block.lines
        return
    caption = _caption(block, block.main, spellings)
    rest = [cell for cell in block.main.cells if cell not in caption]
    key = (block.main.is_grid, *(heading_key(cell.text) for cell in rest))
    key += tuple(cell.left - rest[0].left for cell in rest if block.main.is_grid)
    first = pooled.setdefault(key, Block(block.heading, block.main))
    # The pages of a PDF, and the tables across one, can each have their own margin.
    shift = block.main.cells[-1].right - (first.main or block.main).cells[-1].right if rest else 0
    lines = [
        line.part(line.cells, shift) if line.cells[0].left >= shift or not line.is_grid else line
        for line in block.lines
    ]
    if caption:
        below = max((at + 1 for at, line in enumerate(lines) if block.is_above(line)), default=0)
        lines.insert(below, Printed(block.main.place, [joined(caption)], block.main.is_grid, is_caption=True))
    first.lines += lines


def _caption(block: Block, main: Printed, spellings: Spellings) -> list[Cell]:
    """The words that head the names, unless they only say `Name`."""
    names = [name for line in block.entries if (name := _name_in(line))]
    if not names:
        return []
    if main.is_placed:
        left, right = min(name.left for name in names), max(name.right for name in names)
        phrase = max(main.phrases, key=lambda each: min(each.right, right) - max(each.left, left))
        cells = [cell for cell in main.cells if cell.overlap(phrase) > 0]
    else:
        cells = list(main.cells)
    # Where single spaces join it to the next headings, those are the ones that are known.
    after = [
        cell.left
        for line in block.entries
        for cell in line.cells
        if cell.left > max(it.right for it in names)
    ]
    if not main.is_grid and (not main.is_placed or cells[-1].right > min(after, default=cells[-1].right)):
        while (
            cells and spellings.roles_of(cells[-1].text) and NAMING not in spellings.roles_of(cells[-1].text)
        ):
            cells.pop()
    known = [spellings.roles_of(cell.text) for cell in cells]
    is_plain = all(known) or (any(NAMING in roles for roles in known[1:] or known) and not main.is_placed)
    return [] if is_plain or len(cells) == len(main.cells) else cells


def _name_in(line: Printed) -> Cell | None:
    words = [cell for cell in line.cells if not is_figure(cell.text) and len(cell.text) > 1]
    return (
        max(words, key=lambda cell: len(cell.text), default=None)
        if not line.is_grid
        else next(iter(words), None)
    )
