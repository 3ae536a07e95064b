"""Millions of short lines, kept in a tenth of the room that as many strings would take."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import chain, islice


class Content:
    """A list of lines that can only grow. Reading it in order is quick."""

    def __init__(self) -> None:
        self._blocks: list[bytes] = []
        self._starts = [0]
        self._open: tuple[int, list[str]] = (-1, [])

    def __len__(self) -> int:
        return self._starts[-1]

    def __getitem__(self, index: int) -> str:
        number = bisect_right(self._starts, index) - 1
        if self._open[0] != number:
            self._open = number, _lines_of(self._blocks[number])
        return self._open[1][index - self._starts[number]]

    def extend(self, lines: list[str]) -> None:
        if lines:
            self._blocks.append("\n".join(lines).encode())
            self._starts.append(len(self) + len(lines))

    def run(self, start: int, count: int | None = None, *, step: int = 1) -> Iterator[str]:
        """So many lines from `start` on, or all of them."""
        first = bisect_right(self._starts, start) - 1
        lines = chain.from_iterable(map(_lines_of, self._blocks[first:]))
        skipped = start - self._starts[first]
        return islice(lines, skipped, None if count is None else skipped + count * step, step)


def _lines_of(block: bytes) -> list[str]:
    return block.decode().split("\n")
