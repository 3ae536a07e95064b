"""Check a row of totals, and recognise one of totals, averages or highs that has no label."""

from collections.abc import Sequence
from enum import IntEnum

from leagues.exchange.spreadsheets.cells import pins_in
from leagues.tables.rows import Row

_NO_COINCIDENCE = 3
_Values = Sequence[float | None]


class Fit(IntEnum):
    """How surely a row sums up those above it. Whole numbers that happen to fit could be games."""

    NONE = 0
    POSSIBLE = 1
    LIKELY = 2
    SURE = 3


def are_their_totals(values: _Values, sums: Sequence[float]) -> bool:
    """Whether these are the sums of some games. A team's may have its handicap added to each."""
    extras = {value - own for value, own in zip(values, sums, strict=False) if value is not None}
    is_whole = len(values) == len(sums) and None not in values
    return is_whole and len(extras) == 1 and (extras == {0} or (len(sums) > 1 and min(extras) > 0))


class _Sums:
    def __init__(self, width: int) -> None:
        self.totals, self.counts, self.highs = [0.0] * width, [0] * width, [0.0] * width

    def add(self, values: _Values) -> None:
        for index, value in enumerate(values):
            if value is not None:
                self.totals[index] += value
                self.counts[index] += 1
                self.highs[index] = max(self.highs[index], value)

    def explain(self, values: _Values) -> Fit:
        given = {at: value for at, value in enumerate(values) if value is not None}
        if not given or any(self.counts[at] < 2 for at in given):
            return Fit.NONE
        if all(value == self.totals[at] for at, value in given.items()):
            return Fit.SURE
        are_averages = all(abs(value - self.totals[at] / self.counts[at]) < 1 for at, value in given.items())
        if are_averages and any(value % 1 for value in given.values()):
            return Fit.SURE
        if are_averages or all(value == self.highs[at] for at, value in given.items()):
            return Fit.LIKELY if len(given) >= _NO_COINCIDENCE else Fit.POSSIBLE
        return Fit.NONE


class _Ways:
    """A sheet's own sums may leave out absences: lettered scores and zeros, or rows of equal games too."""

    def __init__(self, width: int) -> None:
        self.every, self._plain, self._unequal = (_Sums(width) for _ in range(3))

    def add(self, cells: Sequence[str]) -> None:
        values = list(map(pins_in, cells))
        plain = [
            (value or None) if cell[:1].isdigit() else None for cell, value in zip(cells, values, strict=True)
        ]
        self.every.add(values)
        self._plain.add(plain)
        self._unequal.add(plain if len(set(plain)) > 1 else ())

    def explain(self, values: _Values) -> Fit:
        return max(sums.explain(values) for sums in (self.every, self._plain, self._unequal))


class RunningSums:
    """The sums of the score columns over the whole table, and over its latest block."""

    def __init__(self, columns: Sequence[int]) -> None:
        self._columns = columns
        self._whole, self._block = _Ways(len(columns)), _Ways(len(columns))
        # Few tables have such a row, so nothing is added up until one is suspected.
        self._waiting: list[Row | None] = []

    def add(self, row: Row, *, starts_block: bool) -> None:
        if starts_block:
            self.close_block()
        self._waiting.append(row)

    def close_block(self) -> None:
        self._waiting.append(None)

    def fit(self, row: Row) -> Fit:
        for earlier in self._waiting:
            if earlier is None:
                self._block = _Ways(len(self._columns))
            else:
                cells = list(map(earlier.cell, self._columns))
                self._whole.add(cells)
                self._block.add(cells)
        self._waiting.clear()
        values = [pins_in(row.cell(column)) for column in self._columns]
        return max(self._block.explain(values), self._whole.explain(values))

    def disagree_with(self, row: Row) -> bool:
        """Whether a row that is labelled as the totals of the games just above it holds something else."""
        values = [pins_in(row.cell(column)) for column in self._columns]
        if self.fit(row) or None in values or not any(self._block.every.counts):
            return False
        return not are_their_totals(values, self._block.every.totals)
