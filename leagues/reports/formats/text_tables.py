"""Tables in plain text, for terminals and mail."""

from collections.abc import Container, Iterator, Sequence

from rich.cells import cell_len

from scoring.text import terminal_safe


def aligned(rows: Sequence[Sequence[str]], *, flush_left: Container[int]) -> Iterator[str]:
    """A line for each row, padded by width on screen. Columns not in `flush_left` are set to the right."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]

    def padded(column: int, text: str) -> str:
        gap = " " * (widths[column] - cell_len(text))
        return text + gap if column in flush_left else gap + text

    return ("  ".join(padded(*cell) for cell in enumerate(row)).rstrip() for row in rows)


def table_text(rows: Sequence[Sequence[object]], *, flush_left: Container[int]) -> str:
    """A table that is safe to print in a terminal. None is a dash."""
    cells = [["-" if value is None else terminal_safe(str(value)) for value in row] for row in rows]
    return "\n".join(aligned(cells, flush_left=flush_left))
