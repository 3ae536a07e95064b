"""Recognise a row of totals that has no label."""

from collections.abc import Sequence

from leagues.exchange.spreadsheets.table import Row


class _Sums:
    def __init__(self, width: int) -> None:
        self.totals, self.counts = [0.0] * width, [0] * width

    def add(self, values: Sequence[float | None]) -> None:
        for index, value in enumerate(values):
            if value is not None:
                self.totals[index] += value
                self.counts[index] += 1

    def explain(self, values: Sequence[float | None]) -> bool:
        columns = [each for each in zip(values, self.totals, self.counts, strict=True) if each[0] is not None]
        if not columns or any(count < 2 for _, _, count in columns):
            return False
        if all(value == total for value, total, _ in columns):
            return True
        # A whole number that happens to be the average could be a game, so only a fraction shows one.
        are_averages = all(abs((value or 0) - total / count) < 1 for value, total, count in columns)
        return are_averages and any((value or 0) % 1 for value, _, _ in columns)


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

    def are_in(self, row: Row) -> bool:
        for earlier in self._waiting:
            if earlier is None:
                self._block = _Sums(len(self._columns))
            else:
                self._whole.add(self._values(earlier))
                self._block.add(self._values(earlier))
        self._waiting.clear()
        return self._block.explain(self._values(row)) or self._whole.explain(self._values(row))

    def _values(self, row: Row) -> list[float | None]:
        return [_number(row.cell(column)) for column in self._columns]


def _number(text: str) -> float | None:
    try:
        return float(text.lstrip("abvABV").replace(",", "."))
    except ValueError:
        return None
