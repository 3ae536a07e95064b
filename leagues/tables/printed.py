"""A sheet's lines as they were printed, whether they came as words or as cells, and a block of them."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from leagues.rules.names import one_line
from leagues.tables.faults import Place
from leagues.tables.figures import is_blank, is_figure
from leagues.tables.rows import Edges, Row, Table

SPACE = 1.2
"""In letters. Words that stand farther apart are in different columns."""
_JOINED = re.compile(r"[\d.,]+ %|\d+ 1/2|(?:bk|#) \d{1,3}", re.IGNORECASE)
PAIR = re.compile(r"([\d.½]+) ?[-–] ?([\d.½]+)")
_BUSINESS = re.compile(r"\b\d{3}[-.]\d{4}\b|[$£€]\d|: \d{5}")
_NUMBERED_TITLE = re.compile(r"(?i)(?:team ?)?#?\d\d? ?[-–—:·] .|.+ \(team #?\d\d?\)")


class Cell(NamedTuple):
    text: str
    left: float
    right: float

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2

    def overlap(self, other: "Cell | Edges") -> float:
        """Negative if they stand apart."""
        return min(self.right, other.right) - max(self.left, other.left)


@dataclass(frozen=True, eq=False)
class Printed:
    """`cells` has no empty ones. In a grid, a cell's left edge is the index of its column."""

    place: Place
    cells: Sequence[Cell]
    is_grid: bool
    is_caption: bool = False
    """Whether it stood in a heading, over the names."""
    panel: int = 0
    """How many tables stood to the left of its own."""

    @cached_property
    def text(self) -> str:
        return " ".join(cell.text for cell in self.cells)

    @cached_property
    def shape(self) -> str:
        """A letter for each cell: `n` for a number, `-` for a dash in place of one, and `w` for words."""
        return "".join(
            "w" if not is_figure(cell.text) else "-" if is_blank(cell.text) else "n" for cell in self.cells
        )

    @cached_property
    def phrases(self) -> list[Cell]:
        """The cells, with words joined where only a space parts them."""
        return list(self.cells) if self.is_grid else phrases_of(self.cells)

    @property
    def is_placed(self) -> bool:
        """Whether positions mean something, as they do not in text with single spaces."""
        return self.is_grid or len(self.phrases) > 1

    @property
    def is_exact(self) -> bool:
        """Whether it comes from a PDF. Text has its words on whole letters."""
        return any(cell.left % 1 for cell in self.cells)

    @cached_property
    def has_figures(self) -> bool:
        """Whether it is a row of a table by its own look. `6 4 Amigos` and `Teams 1 - 6` are not."""
        if self.is_grid:
            return "n" in self.shape and self.cells[-1].left > 0
        if self.is_numbered or self.is_prose:
            return False
        is_title = re.fullmatch("w+n-n|nnw+", self.shape) and not self.is_placed
        stands_apart = self.shape.endswith("n") and self.is_placed and is_figure(self.phrases[-1].text)
        return bool(
            stands_apart
            or re.search(r"\bbk ?\d", self.text)
            or (re.search("n-*n", self.shape) and not is_title)
        )

    @cached_property
    def is_prose(self) -> bool:
        """Whether its figures are punctuated, as in `Ann Lee 211, 204; Ben Ray 200.`"""
        is_sentence = re.search(r"\d\.$", self.text) and "nnn" not in self.shape
        is_list = re.search(r"\d[,;](?: |$)", self.text) and not self.shape.endswith("nnn")
        return len(self.phrases) <= 2 - self.is_grid and bool(is_sentence or is_list)

    @property
    def is_business(self) -> bool:
        """Whether it has a phone number, a sum of money or a long code."""
        return _BUSINESS.search(self.text) is not None

    @property
    def is_numbered(self) -> bool:
        if not _NUMBERED_TITLE.match(self.text):
            return False
        # In a PDF, one run of words is a title even if it ends in figures: `11 - 3 - 6 - 10`.
        return (self.is_exact and not self.is_placed) or not re.search("n-*n-*$", self.shape)

    def with_whole(self, names: Collection[str]) -> "Printed":
        """The line with the figure that ends one of these names, such as `Club 300`, joined to its word."""
        at = self.shape.find("wn")
        before = " ".join(cell.text for cell in self.cells[: at + 2])
        if self.is_grid or at < 0 or not any(f" {before}".endswith(f" {name}") for name in names):
            return self
        return self.part([*self.cells[:at], joined(self.cells[at : at + 2]), *self.cells[at + 2 :]])

    def part(self, cells: Sequence[Cell], shift: float = 0) -> "Printed":
        moved = [Cell(cell.text, cell.left - shift, cell.right - shift) for cell in cells]
        return replace(self, cells=moved)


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
        if not self.main:
            return False
        page, heading = line.place.worksheet, self.main.place
        if page == heading.worksheet:
            return line.place.row < heading.row
        return page == self.lines[0].place.worksheet


def joined(cells: Sequence[Cell]) -> Cell:
    return Cell(" ".join(cell.text for cell in cells), cells[0].left, cells[-1].right)


def phrases_of(cells: Sequence[Cell]) -> list[Cell]:
    groups: list[list[Cell]] = []
    for cell in cells:
        if not groups or cell.left - groups[-1][-1].right > SPACE:
            groups.append([])
        groups[-1].append(cell)
    return list(map(joined, groups))


def runs_of(cells: Sequence[Cell]) -> list[Cell]:
    """Each figure alone, or with its pair as in `41 - 19`, and each phrase between them."""
    runs = []
    for are_figures, run in groupby(cells, key=lambda cell: is_figure(cell.text)):
        own = list(run)
        for phrase in phrases_of(own):
            is_whole = not are_figures or PAIR.fullmatch(phrase.text)
            runs += [phrase] if is_whole else [it for it in own if phrase.left <= it.left < phrase.right]
    return runs


def printed_lines(tables: Sequence[Table]) -> list[Printed]:
    return [
        Printed(Place(table.name if len(tables) > 1 else "", row.number), cells, is_grid=not row.edges)
        for table in tables
        for row in table.rows
        if (cells := list(_words(row) if row.edges else _cells(row)))
    ]


def _cells(row: Row) -> Iterator[Cell]:
    return (Cell(text, at, at + 0.5) for at, cell in enumerate(row.cells) if (text := one_line(cell)))


def _words(row: Row) -> list[Cell]:
    """`58.33 %`, `17 1/2`, `# 8` and a name such as `Team 4` are each one cell."""
    cells: list[Cell] = []
    for word in (Cell(text, *edges) for text, edges in zip(row.cells, row.edges, strict=True) if text):
        both = joined([*cells[-1:], word])
        is_name = re.fullmatch(r"(?i)team \d\d?", both.text) and all(is_figure(it.text) for it in cells[:-1])
        is_raised = word.text == "½" and cells and word.left - cells[-1].right < 0.5
        if (
            cells
            and word.left - cells[-1].right <= SPACE
            and (_JOINED.fullmatch(both.text) or is_name or is_raised)
        ):
            cells[-1] = both
        else:
            cells.append(word)
    return cells
