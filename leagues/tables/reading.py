"""Choose what each column of a table holds: the reading under which most of the sheet's own sums hold."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product

from leagues.tables.column_headings import Heading, headings_of
from leagues.tables.columns import Grid
from leagues.tables.faults import refusal
from leagues.tables.figures import is_blank, is_figure
from leagues.tables.kinds import IGNORE, Column, Kind, Sum, Trend
from leagues.tables.printed import Block, Printed

# What a heading adds to a reading's score. A sum that holds in every row adds its own weight.
_NAMED, _MAYBE_NAMED, _NAMED_BUT_UNSUITED, _UNNAMED, _NAMED_OTHERWISE = 3, 2, 0.5, -1, -3
_CLOSE = 0.5
_OFTEN = 4
_ROWS_TRIED, _READINGS_KEPT, _MOST_PLACINGS = 40, 120, 20_000


@dataclass
class Reading:
    """`at` gives each role's column. The columns in `unsure` could as well hold something else."""

    kind: Kind
    grid: Grid
    headings: Sequence[Heading]
    at: dict[str, int]
    score: float
    unsure: set[int]
    placings_tried: int = 0

    def cells(self, line: Printed) -> dict[str, str]:
        """A line's cells by role. If blanks left its figures in doubt, they go where its sums hold."""
        cells = self._by_role(self.grid.rows[line])
        held, failed = self._tally(cells)
        surest = max(self.kind.sums, key=lambda each: each.weight * (set(each.roles) <= self.at.keys()))
        if (failed or not all(map(cells.get, surest.roles))) and line in self.grid.other_placings:
            for other in map(self._by_role, self.grid.other_placings[line].rows()):
                self.placings_tried += 1
                if self.placings_tried > _MOST_PLACINGS:
                    raise refusal("too many lines have empty cells that spaces do not show: upload the PDF")
                now_held, now_failed = self._tally(other)
                if not now_failed and (now_held > held or (now_held == held > 0 and failed)):
                    return other
        return cells

    def is_borne_out(self, role: str) -> bool:
        """Whether the sums that `role` is in hold in most rows."""
        rows = [self._by_role(row) for row in _entries(self.grid)[:_ROWS_TRIED]]
        told = [holds for cells in rows for each, holds in self.kind.checks(cells) if role in each.roles]
        return sum(told) * 2 > len(told)

    def _by_role(self, row: Sequence[str]) -> dict[str, str]:
        return {role: row[column] for role, column in self.at.items()}

    def _tally(self, cells: Mapping[str, str]) -> tuple[int, int]:
        results = [holds for each, holds in self.kind.checks(cells) if each.complaint or not each.weight]
        misfits = sum(self.kind.by_role[role].value(cell) is None for role, cell in cells.items())
        return sum(results), results.count(False) + misfits


def read_as(kind: Kind, block: Block, grid: Grid) -> Reading:
    search = _Search(kind, grid, is_grid=bool(block.main and block.main.is_grid))
    found: dict[str, int] = {}
    # Where only their order ties headings to columns, the figures alone first show what they can.
    if block.main and not (grid.edges and block.main.is_placed):
        first = search.best([Heading()] * grid.width)
        found = {role: at for role, at in first.at.items() if at not in first.unsure}

    def fit(role: str, at: int) -> float:
        is_rare = role != IGNORE and kind.by_role[role].is_rare
        return search.suits[role, at] * (1 + (found.get(role) == at) - is_rare / 4)

    return search.best(headings_of(block, grid, kind.spellings, fit))


def _entries(grid: Grid) -> list[list[str]]:
    """Rows with no name, or one that keeps coming, are totals or empty places. A name alone is a title."""
    rows = list(grid.rows.values())
    words = [tuple(cell for cell in row if len(cell) > 1 and not is_figure(cell)) for row in rows]
    times = Counter(words)
    named = [row for row, own in zip(rows, words, strict=True) if own and times[own] < _OFTEN]
    return [row for row in named if sum(map(bool, row)) > 1] or named


class _Search:
    """Gives out the roles one at a time, and keeps the best readings so far."""

    def __init__(self, kind: Kind, grid: Grid, *, is_grid: bool) -> None:
        self._kind, self._grid, self._is_grid = kind, grid, is_grid
        rows = _entries(grid)[:_ROWS_TRIED]
        self._filled = [[row[at] for row in rows if not is_blank(row[at])] for at in range(grid.width)]
        self._values: dict[tuple[str, int], list[float | str | None]] = {}
        self.suits = {(IGNORE, at): bool(cells) for at, cells in enumerate(self._filled)}
        for column, (at, cells) in product(kind.columns, enumerate(self._filled)):
            self._values[column.role, at] = [column.value(row[at]) for row in rows]
            self.suits[column.role, at] = bool(cells) and column.suits(cells)
        self._tests: list[Sum | Trend] = [*kind.sums, *kind.trends]
        self._weigh = cache(self._weight_of)

    def best(self, headings: Sequence[Heading]) -> Reading:
        readings: list[tuple[float, dict[str, int]]] = [(0, {})]
        reached: set[str] = set()
        for column in self._kind.columns:
            reached.add(column.role)
            scores = enumerate(self._heading_score(column, at, each) for at, each in enumerate(headings))
            gains = [(at, gain) for at, gain in scores if gain is not None]
            tests = [
                at
                for at, test in enumerate(self._tests)
                if column.role in test.roles and reached.issuperset(test.roles)
            ]
            for (score, given), (at, gain) in product(readings, gains):
                if at not in given.values():
                    wider = given | {column.role: at}
                    readings.append((score + gain + self._evidence(tests, wider), wider))
            readings = sorted(readings, key=lambda each: -each[0])[:_READINGS_KEPT]
        score, best = readings[0]
        rivals = [other for other_score, other in readings[1:] if score - other_score < _CLOSE]
        unsure = {at for other in rivals for at in self._disputed(best, other)}
        return Reading(self._kind, self._grid, headings, best, score, unsure | self._denied(best, headings))

    def _heading_score(self, column: Column, at: int, heading: Heading) -> float | None:
        """None if the column cannot have this role."""
        if not self.suits[column.role, at]:
            # A grid's heading is never out of step, so a cell that does not suit it is a slip to be shown.
            is_sure = not self._filled[at] or (column.most and len(heading.roles) == 1)
            return _NAMED_BUT_UNSUITED if self._is_grid and is_sure and column.role in heading.roles else None
        if column.role in heading.roles:
            return _NAMED + (column.role in heading.maybe)
        if column.role in heading.maybe:
            return _MAYBE_NAMED
        if column.needs_heading:
            return None
        return _NAMED_OTHERWISE if heading.roles else _UNNAMED

    def _evidence(self, tests: Sequence[int], given: Mapping[str, int]) -> float:
        """From those of these sums and trends whose roles are all given."""
        columns = ((test, tuple(map(given.get, self._tests[test].roles))) for test in tests)
        return sum(self._weigh(test, at) for test, at in columns if None not in at)

    def _weight_of(self, index: int, columns: tuple[int, ...]) -> float:
        test = self._tests[index]
        values = (self._values[role, at] for role, at in zip(test.roles, columns, strict=True))
        rows = [row for row in zip(*values, strict=True) if None not in row]
        told = [each for each in test.results(*zip(*rows, strict=True)) if each is not None] if rows else []
        if not told:
            return 0
        usually = test.usually if isinstance(test, Trend) else 0.5
        share = max((sum(told) / len(told) - usually) / (1 - usually), -1)
        # One or two rows can agree by chance.
        return test.weight * share * min(len(told) + 2, 5) / 5

    def _disputed(self, one: Mapping[str, int], other: Mapping[str, int]) -> Iterator[int]:
        for column in (each for each in self._kind.columns if each.is_kept):
            places = [each[column.role] for each in (one, other) if column.role in each]
            figures = [[value or 0 for value in self._values[column.role, at]] for at in places]
            if any(map(any, figures)) and (len(figures) == 1 or figures[0] != figures[1]):
                yield from places

    def _denied(self, given: Mapping[str, int], headings: Sequence[Heading]) -> set[int]:
        """A heading that names a role, which the figures deny it, may stand over slips."""
        return {
            at
            for at, heading in enumerate(headings)
            if at not in given.values() and not {IGNORE, *given} & set(heading.roles)
            if any(self._kind.by_role[role].is_kept and self.suits[role, at] for role in heading.roles)
        }
