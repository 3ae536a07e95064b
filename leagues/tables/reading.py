"""Choose what each column of a table holds: the reading under which most of the sheet's own sums hold."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from leagues.tables.blocks import Block
from leagues.tables.column_headings import Heading, headings_of
from leagues.tables.columns import Grid, by_index, by_order, by_position
from leagues.tables.figures import is_blank, is_figure, number_in
from leagues.tables.headings import Spellings
from leagues.tables.printed import Printed

IGNORE = "ignore"
MAX_WIDTH = 60
# What a heading adds to a reading's score. A sum that holds in every row adds its own weight.
_NAMED, _MAYBE_NAMED, _UNNAMED, _NAMED_OTHERWISE = 3, 2, -1, -3
_ROWS_TRIED, _READINGS_KEPT = 40, 120
_CLOSE = 0.5
_PAIR = re.compile(r"([\d.½]+) ?[-–] ?([\d.½]+)")


class Marked(float):
    """A figure with a mark that says it was not worked out from the others, as in `bk168`."""


class Column(NamedTuple):
    """One role that a kind of sheet has. With no `most`, it holds words."""

    role: str
    label: str
    spelling: str
    most: int | None = None
    least: int = 0
    is_whole: bool = True
    needs_heading: bool = False
    is_kept: bool = True
    """If not, it is read only to explain its column or to check the others."""
    is_rare: bool = False
    """Its heading is often printed over no figures at all."""
    is_score: bool = False
    """A score is kept as it is written, with any letter."""

    def value(self, cell: str) -> float | str | None:
        """A blank is 0. None if the cell cannot have this role."""
        if self.most is None:
            return cell
        if is_blank(cell) or cell.startswith("###"):
            return 0
        number = number_in(cell, may_be_grouped=self.is_whole)
        if (
            number is None
            or (self.is_whole and number % 1)
            or (number and not self.least <= number <= self.most)
        ):
            return None
        return Marked(number) if "bk" in cell.lower() else float(number)


class Sum(NamedTuple):
    """What holds in each row, or None where a row cannot tell. With a `complaint`, a row that fails it stops."""

    roles: tuple[str, ...]
    holds: Callable[..., bool | None]
    weight: float
    complaint: str = ""
    also: tuple[str, ...] = ()
    """Roles that a row's check is given too, if the table has them."""

    def results(self, *columns: Sequence[Any]) -> Sequence[bool | None]:
        return [self.holds(*row) for row in zip(*columns, strict=True)]


class Trend(NamedTuple):
    """What holds down whole columns, as places follow the points. Below `usually`, it tells against them."""

    roles: tuple[str, ...]
    results: Callable[..., Sequence[bool | None]]
    weight: float
    usually: float = 0.8

    @classmethod
    def of_rows(cls, roles: tuple[str, ...], holds: Callable[..., bool | None], weight: float) -> "Trend":
        return cls(roles, Sum(roles, holds, weight).results, weight)


@dataclass(frozen=True)
class Kind:
    """A kind of table. Its columns are tried in this order, so those that sums tie together stand together."""

    columns: Sequence[Column]
    sums: Sequence[Sum]
    trends: Sequence[Trend]
    ignored: str
    """The spelling of headings whose columns are not needed."""

    @cached_property
    def by_role(self) -> dict[str, Column]:
        return {column.role: column for column in self.columns}

    @cached_property
    def spellings(self) -> Spellings:
        return Spellings([*((each.role, each.spelling) for each in self.columns), (IGNORE, self.ignored)])

    def complaints(self, cells: Mapping[str, str]) -> list[str]:
        return [each.complaint for each, holds in self.checks(cells) if each.complaint and not holds]

    def checks(self, cells: Mapping[str, str]) -> Iterator[tuple[Sum, bool]]:
        """Each sum that one row's cells, by role, can tell."""
        for each in self.sums:
            values = [self.by_role[role].value(cells[role]) if role in cells else None for role in each.roles]
            values += [self.by_role[role].value(cells.get(role, "")) or 0 for role in each.also]
            if None not in values and (holds := each.holds(*values)) is not None:
                yield each, holds


@dataclass
class Reading:
    """`at` gives each role's column. The columns in `unsure` could as well hold something else."""

    kind: Kind
    grid: Grid
    headings: Sequence[Heading]
    at: dict[str, int]
    score: float
    unsure: set[int]

    def cells(self, line: Printed) -> dict[str, str]:
        """A line's cells by role. If blanks left its figures in doubt, they go where its sums hold."""
        cells = self._by_role(self.grid.rows[line])
        held, failed = self._tally(cells)
        surest = max(self.kind.sums, key=lambda each: each.weight * (set(each.roles) <= self.at.keys()))
        if (failed or not all(map(cells.get, surest.roles))) and line in self.grid.other_placings:
            for other in map(self._by_role, self.grid.other_placings[line].rows()):
                now_held, now_failed = self._tally(other)
                if not now_failed and (now_held > held or (now_held == held > 0 and failed)):
                    return other
        return cells

    def is_borne_out(self, role: str) -> bool:
        """Whether the sums that `role` is in hold in most rows."""
        rows = [self._by_role(row) for row in list(self.grid.rows.values())[:_ROWS_TRIED]]
        told = [holds for cells in rows for each, holds in self.kind.checks(cells) if role in each.roles]
        return sum(told) * 2 > len(told)

    def _by_role(self, row: Sequence[str]) -> dict[str, str]:
        return {role: row[column] for role, column in self.at.items()}

    def _tally(self, cells: Mapping[str, str]) -> tuple[int, int]:
        results = [holds for each, holds in self.kind.checks(cells) if each.complaint or not each.weight]
        misfits = sum(self.kind.by_role[role].value(cell) is None for role, cell in cells.items())
        return sum(results), results.count(False) + misfits


def grids_of(block: Block) -> list[Grid]:
    """The ways to put a block's lines in columns. There are two where positions are ragged, as in copied text."""
    cells = [line for line in block.lines if line.is_grid and not line.is_caption]
    if block.main.is_grid if block.main else len(cells) * 2 > len(block.lines):
        lines = [*cells, *block.heading]
        width = min(max((int(line.cells[-1].left) + 1 for line in lines), default=0), MAX_WIDTH)
        rows = [line for line in cells if line.cells[-1].left < width]
        return [_with_pairs_parted(by_index(rows, width))]
    words = [
        line for line in block.lines if not line.is_grid and not line.is_caption and not line.is_numbered
    ]
    ends_in_figure = [line for line in words if re.fullmatch("n*w+[n-]+", line.shape)]
    entries = [line for line in words if line.has_figures]
    if len(entries) * 2 < len(ends_in_figure):
        entries = ends_in_figure
    if sum(line.is_placed for line in entries) * 2 <= len(entries) and (entries or not block.main):
        return [_with_pairs_parted(by_order(entries))]
    placed = by_position(
        [line for line in words if line.is_placed and (line.has_figures or not re.search(r"\d", line.text))]
    )
    fullest = max((sum(map(bool, row)) for row in placed.rows.values()), default=0)
    merged = sum(bool(re.match(r"\d+ \D", cell)) for row in placed.rows.values() for cell in row)
    # Only copied text has its words on whole letters.
    is_exact = any(cell.left % 1 for line in entries for cell in line.cells)
    is_clean = (
        (is_exact or placed.width <= fullest)
        and (is_exact or merged * 4 < len(entries) + 1)
        and set(entries) <= set(placed.rows)
    )
    return list(map(_with_pairs_parted, [placed] if is_clean else [placed, by_order(entries)]))


def _with_pairs_parted(grid: Grid) -> Grid:
    """`41 - 19` is won and lost."""
    for at in reversed(range(grid.width)):
        if sum(bool(_PAIR.fullmatch(cell)) for cell in grid.column(at)) * 2 > len(grid.rows):
            for row in grid.rows.values():
                row[at : at + 1] = pair.groups() if (pair := _PAIR.fullmatch(row[at])) else (row[at], "")
            grid.edges = [*grid.edges[: at + 1], *grid.edges[at:]]
            grid.other_placings.clear()
    return grid


def read_as(kind: Kind, block: Block, grid: Grid) -> Reading:
    return _Search(kind, block, grid).best()


class _Search:
    """Gives out the roles one at a time, and keeps the best readings so far."""

    def __init__(self, kind: Kind, block: Block, grid: Grid) -> None:
        self.kind, self.grid = kind, grid
        # Rows with no name are totals or empty places, and those with nothing else are titles.
        named = [
            row for row in grid.rows.values() if any(len(cell) > 1 and not is_figure(cell) for cell in row)
        ]
        rows = ([row for row in named if sum(map(bool, row)) > 1] or named)[:_ROWS_TRIED]
        self.cells = [[row[at] for row in rows] for at in range(min(grid.width, MAX_WIDTH))]
        self.values = {
            (column.role, at): [column.value(cell) for cell in cells]
            for column in kind.columns
            for at, cells in enumerate(self.cells)
        }
        self._weighed: dict[tuple[int, tuple[int, ...]], float] = {}
        self._is_grid = bool(block.main and block.main.is_grid)
        # Where only their order ties headings to columns, the figures alone first show what they can.
        self.headings = [Heading()] * grid.width
        first = self.best() if block.main and not (grid.edges and block.main.is_placed) else None
        found = {role: at for role, at in first.at.items() if at not in first.unsure} if first else {}
        rare = {column.role for column in kind.columns if column.is_rare}
        self.headings = headings_of(
            block,
            grid,
            kind.spellings,
            lambda role, at: self._suits(role, at) * (1 + (found.get(role) == at) - (role in rare) / 4),
        )

    def _suits(self, role: str, at: int) -> bool:
        filled = [cell for cell in self.cells[at] if not is_blank(cell)] if at < len(self.cells) else []
        if role == IGNORE or not filled:
            return bool(filled)
        if self.kind.by_role[role].most is None:
            return (sum(not is_figure(cell) for cell in filled) * 2 > len(filled)) != self.kind.by_role[
                role
            ].is_score
        return self.values[role, at].count(None) * 4 <= len(filled)

    def _heading_score(self, column: Column, at: int) -> float | None:
        """None if the column cannot have this role."""
        heading = self.headings[at]
        if column.role in heading.roles:
            # A grid's heading is never out of step, so a cell that does not suit it is a slip to be shown.
            is_sure = self._is_grid and ((column.most and len(heading.roles) == 1) or not any(self.cells[at]))
            return (
                _NAMED + (column.role in heading.maybe)
                if self._suits(column.role, at)
                else 0.5
                if is_sure
                else None
            )
        if not self._suits(column.role, at):
            return None
        if column.role in heading.maybe:
            return _MAYBE_NAMED
        if column.needs_heading:
            return None
        return _NAMED_OTHERWISE if heading.roles else _UNNAMED

    def _evidence(self, role: str, at: Mapping[str, int]) -> float:
        """From the sums and trends that giving out `role` completes."""
        total = 0.0
        for index, test in self._tests[role]:
            if all(each in at for each in test.roles):
                key = index, tuple(at[each] for each in test.roles)
                if key not in self._weighed:
                    self._weighed[key] = self._weigh(test, at)
                total += self._weighed[key]
        return total

    @cached_property
    def _tests(self) -> dict[str, list[tuple[int, Sum | Trend]]]:
        tests: list[Sum | Trend] = [*self.kind.sums, *self.kind.trends]
        return {
            role: [each for each in enumerate(tests) if role in each[1].roles] for role in self.kind.by_role
        }

    def _weigh(self, test: Sum | Trend, at: Mapping[str, int]) -> float:
        rows = [
            row
            for row in zip(*(self.values[role, at[role]] for role in test.roles), strict=True)
            if None not in row
        ]
        told = [each for each in test.results(*zip(*rows, strict=True)) if each is not None] if rows else []
        if not told:
            return 0
        usually = test.usually if isinstance(test, Trend) else 0.5
        share = max((sum(told) / len(told) - usually) / (1 - usually), -1)
        # One or two rows can agree by chance.
        return test.weight * share * min(len(told) + 2, 5) / 5

    def best(self) -> Reading:
        readings: list[tuple[float, dict[str, int]]] = [(0, {})]
        for column in self.kind.columns:
            scores = {at: self._heading_score(column, at) for at in range(len(self.cells))}
            readings += [
                (score + gain + self._evidence(column.role, wider), wider)
                for score, given in readings
                for at, gain in scores.items()
                if gain is not None and at not in given.values()
                for wider in [given | {column.role: at}]
            ]
            readings = sorted(readings, key=lambda each: -each[0])[:_READINGS_KEPT]
        score, at = readings[0]
        rivals = [other for other_score, other in readings[1:] if score - other_score < _CLOSE]
        unsure = {column for other in rivals for column in self._disputed(at, other)}
        # A heading that names a role, which the figures deny, may stand over a slip.
        unsure |= {
            column
            for column, heading in enumerate(self.headings[: len(self.cells)])
            if column not in at.values() and heading.roles and not {IGNORE, *at} & set(heading.roles)
            if any(self.kind.by_role[role].is_kept and self._suits(role, column) for role in heading.roles)
        }
        return Reading(self.kind, self.grid, self.headings, at, score, unsure)

    def _disputed(self, one: Mapping[str, int], other: Mapping[str, int]) -> Iterator[int]:
        for column in (each for each in self.kind.columns if each.is_kept):
            places = [each[column.role] for each in (one, other) if column.role in each]
            figures = [[value or 0 for value in self.values[column.role, at]] for at in places]
            if any(map(any, figures)) and (len(figures) == 1 or figures[0] != figures[1]):
                yield from places
