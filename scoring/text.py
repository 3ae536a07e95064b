"""Keep users' text as text, in terminals and in spreadsheets."""

import re

# Control characters, line separators, the marks that reorder text, and lone surrogates.
_UNSAFE_IN_TERMINAL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# Apostrophes are skipped so that text which already looks guarded gets a guard of its own.
_FORMULA = re.compile(r"'*(?:\s*[=+\-@＝＋－＠]|[\t\r\n])")


def terminal_safe(text: str) -> str:
    r"""Spell out (`\x1b`) each character that a terminal would obey rather than show."""
    return _UNSAFE_IN_TERMINAL.sub(lambda match: ascii(match[0])[1:-1], text)


def to_cell(text: str) -> str:
    """Text for a CSV cell, with an apostrophe in front if a spreadsheet would run it as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def from_cell(cell: str) -> str:
    """The exact inverse of `to_cell`."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
