"""Tables in plain text, for terminals and mail."""

from collections.abc import Container, Iterator, Sequence

from rich.cells import cell_len


def aligned(rows: Sequence[Sequence[str]], *, flush_left: Container[int]) -> Iterator[str]:
    """A line for each row, padded by width on screen. Columns not in `flush_left` are set to the right."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]

    def padded(column: int, text: str) -> str:
        gap = " " * (widths[column] - cell_len(text))
        return text + gap if column in flush_left else gap + text

    return ("  ".join(padded(*cell) for cell in enumerate(row)).rstrip() for row in rows)
