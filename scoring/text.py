"""Keep users' text as text, in terminals and in spreadsheets."""

import re
from collections.abc import Iterable

# Control characters, line separators, the marks that reorder text, and lone surrogates.
_UNSAFE_IN_TERMINAL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_UNSAFE_IN_CSV = re.compile(rf"(?!\r?\n|\t){_UNSAFE_IN_TERMINAL.pattern}")
# Apostrophes are skipped so that text which already looks guarded gets a guard of its own.
_FORMULA = re.compile(r"'*(?:\s*[=+\-@＝＋－＠]|[\t\r\n])")


def terminal_safe(text: str) -> str:
    r"""Spell out (`\x1b`) each character that a terminal would obey rather than show."""
    return _UNSAFE_IN_TERMINAL.sub(_spelt_out, text)


def terminal_safe_json(text: str) -> str:
    """JSON that reads the same, with those characters escaped too."""
    return _UNSAFE_IN_TERMINAL.sub(
        lambda match: "\n" if match[0] == "\n" else f"\\u{ord(match[0]):04x}", text
    )


def csv_row(cells: Iterable[object]) -> list[object]:
    """A row that neither a spreadsheet nor a terminal will obey. Text keeps its line breaks and tabs."""
    return [
        to_cell(_UNSAFE_IN_CSV.sub(_spelt_out, cell)) if isinstance(cell, str) else cell for cell in cells
    ]


def _spelt_out(match: re.Match[str]) -> str:
    return ascii(match[0])[1:-1]


def to_cell(text: str) -> str:
    """Text for a CSV cell, with an apostrophe in front if a spreadsheet would run it as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def from_cell(cell: str) -> str:
    """The exact inverse of `to_cell`."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
