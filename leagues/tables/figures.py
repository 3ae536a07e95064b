"""Numbers as people, spreadsheets and league programs write them."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache

_BLANKS = frozenset(
    ("", "-", "--", "–", "—", ".", "?", "na", "n/a", "#n/a", "nan", "null", "none", "new", "dnb", "dnp")
)
_FRACTIONS = {"½": ".5", "¼": ".25", "¾": ".75", " 1/2": ".5"}
_FRACTION = re.compile("|".join(_FRACTIONS))
_EXPONENT = re.compile(r"\d(?:\.\d{1,20})?e\+?0?\d", re.ASCII)
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:[,. ']\d{3})+", re.ASCII)
_PLAIN = re.compile(r"'?\+?(\d{1,9})(?:[.,]0{1,2}|\.0{4,})?", re.ASCII)
_NUMBER = re.compile(
    r"(?:bk ?|[t='])?([-+]?(?:\d{1,9}(?:[.,]\d{0,20})?|\.\d{1,20}))(?: ?(?:bk|%)|[*t=]|st|nd|rd|th)?",
    re.ASCII,
)
# A score with its letter, a move up or down, a pair such as `41-19`, a spreadsheet's error, or a rule.
_LIKE_A_FIGURE = re.compile(
    r"[a-z▲▼]\d{1,4}|\(\d{1,4}\)|[\d.½]+ ?[-–] ?[\d.½]+|#{3,}|#[A-Z/0]{3,6}[!?]|[-=_]{3,}|[-–—]"
)
_LONGEST = 32


def is_blank(cell: str) -> bool:
    return cell.lower() in _BLANKS


def _plain(cell: str) -> str:
    """In lower case, with `１６８` and `1.68E+02` written as `168`, and `34½` as `34.5`."""
    text = _FRACTION.sub(lambda found: _FRACTIONS[found[0]], cell[:_LONGEST].lower()).replace(" .", ".")
    text = unicodedata.normalize("NFKC", text).replace("−", "-")
    return f"{Decimal(text).normalize():f}" if _EXPONENT.fullmatch(text) else text


def whole_number(cell: str) -> int | None:
    """A count with no mark or sign: `150`, or `150.0` as a spreadsheet shows it."""
    found = _PLAIN.fullmatch(cell) or _PLAIN.fullmatch(_plain(cell))
    return int(found[1]) if found else None


@lru_cache(maxsize=8192)  # Each cell is tried in many roles.
def number_in(cell: str, *, may_be_grouped: bool = False) -> Decimal | None:
    """The figure in `163,7`, `bk163`, `34½`, `58.3 %` or `2nd`.

    `1,470` is a count of pins if it `may_be_grouped`, but as an average `163.667` is no such thing.
    """
    text = _plain(cell)
    if may_be_grouped and _GROUPED.fullmatch(text):
        return Decimal(re.sub(r"\D", "", text))
    found = _NUMBER.fullmatch(text)
    return Decimal(found[1].replace(",", ".")) if found else None


@lru_cache(maxsize=8192)
def is_figure(cell: str) -> bool:
    """Whether this belongs in a column of figures, though it may hold no number: `a153`, `–`, `#####`."""
    return number_in(cell, may_be_grouped=True) is not None or _LIKE_A_FIGURE.fullmatch(cell) is not None
