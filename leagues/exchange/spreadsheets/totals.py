"""Recognise a row of totals or averages that has no label."""

from collections.abc import Sequence
from enum import IntEnum

from leagues.exchange.spreadsheets.cells import pins_in
from leagues.exchange.spreadsheets.table import Row

_NO_COINCIDENCE = 3


class Fit(IntEnum):
    """How surely a row holds the sums or averages of those above it."""

    NONE = 0
    POSSIBLE = 1
    SURE = 2


class _Sums:
    def __init__(self, width: int) -> None:
        self.totals, self.counts = [0.0] * width, [0] * width

    def add(self, values: Sequence[float | None]) -> None:
        for index, value in enumerate(values):
            if value is not None:
                self.totals[index] += value
                self.counts[index] += 1

    def explain(self, values: Sequence[float | None]) -> Fit:
        columns = [each for each in zip(values, self.totals, self.counts, strict=True) if each[0] is not None]
        if not columns or any(count < 2 for _, _, count in columns):
            return Fit.NONE
        if all(value == total for value, total, _ in columns):
            return Fit.SURE
        if not all(abs((value or 0) - total / count) < 1 for value, total, count in columns):
            return Fit.NONE
        # One or two whole numbers that happen to be the average could be games.
        is_sure = len(columns) >= _NO_COINCIDENCE or any((value or 0) % 1 for value, _, _ in columns)
        return Fit.SURE if is_sure else Fit.POSSIBLE


class RunningSums:
    """The sums of the score columns over the whole table, and over its latest block."""

    def __init__(self, columns: Sequence[int]) -> None:
        self._columns = columns
        self._whole, self._block = _Sums(len(columns)), _Sums(len(columns))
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
                self._block = _Sums(len(self._columns))
            else:
                self._whole.add(self._values(earlier))
                self._block.add(self._values(earlier))
        self._waiting.clear()
        return max(self._block.explain(self._values(row)), self._whole.explain(self._values(row)))

    def _values(self, row: Row) -> list[float | None]:
        return [pins_in(row.cell(column)) for column in self._columns]
