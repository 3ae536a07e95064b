"""The cells of a pasted line, and the figures in them."""

import csv
import re
from decimal import Decimal

from leagues.rules.names import one_line
from scoring.text import from_cell

BLANKS = frozenset(("", "-", "--", "–", "—", "?", "new", "none", "n/a", "na"))
_FRACTIONS = {"½": ".5", "¼": ".25", "¾": ".75"}
_NUMBER = re.compile(
    r"(?:bk ?)?([-−+]?\d{1,9})(?:[.,](\d{0,3})\d*)?(?: ?bk|\*|st|nd|rd|th)?", re.IGNORECASE | re.ASCII
)
_GROUPED = re.compile(r"\d{1,3}(?:[,. ']\d{3})+", re.ASCII)
_NUMBER_LIKE = re.compile(r"(?:bk ?)?[-−+]?\d[\d.,]*\w?", re.IGNORECASE)
_FIGURE = re.compile(r"(?:bk|[a-z])?[-−+]?[\d½¼¾][\d.,'½¼¾]*(?:%|\*|bk|st|nd|rd|th)?|--?|–|—", re.IGNORECASE)
_TOTALS = re.compile(
    r"(?:(?:team |league |scratch )?(?:averages?|avg|handicap)"
    r"|(?:.* )?(?:sub ?)?totals?|gesamt|summe|totaal):?",
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"(?:team ?#?(\d\d?) ?[-–:.]? |#?(\d\d?) ?[-–:] )(.+)", re.IGNORECASE)

_FULL_WIDTH = str.maketrans("０１２３４５６７８９．", "0123456789.")
_EXPONENT = re.compile(r"\b\d(?:\.\d{1,20})?[eE]\+0?\d\b")


def plain_numbers(text: str) -> str:
    """The text with `１６８` and `1.68E+02` written as `168`."""
    return _EXPONENT.sub(lambda found: f"{Decimal(found[0]).normalize():f}", text.translate(_FULL_WIDTH))


def cells_of(line: str, delimiter: str) -> list[str]:
    row = next(csv.reader([line.replace("\0", " ")], delimiter=delimiter, skipinitialspace=True), [])
    return [one_line(from_cell(cell)) for cell in row]


def is_blank(cell: str) -> bool:
    return cell.casefold() in BLANKS


def is_name(cell: str) -> bool:
    return not (is_blank(cell) or _NUMBER_LIKE.fullmatch(cell))


def is_figure(cell: str) -> bool:
    """Whether this is a number as standings print them, such as `1,470`, `34½`, `bk163` or `a153`."""
    return bool(_FIGURE.fullmatch(plain_numbers(cell)) or _GROUPED.fullmatch(cell))


def number_in(cell: str, *, may_be_grouped: bool = True) -> Decimal | None:
    """`1,470` is a count of pins, but as points `34.500` is no such thing."""
    cell = plain_numbers(cell)
    if may_be_grouped and _GROUPED.fullmatch(cell):
        return Decimal(re.sub(r"\D", "", cell))
    if cell[-1:] in _FRACTIONS:
        cell = (cell[:-1].strip() or "0") + _FRACTIONS[cell[-1]]
    found = _NUMBER.fullmatch(cell)
    return Decimal(f"{found[1].replace('−', '-')}.{found[2] or 0}") if found else None


def small_number(cell: str) -> int | None:
    cell = plain_numbers(cell).removesuffix(".0")
    return int(cell) if cell.isdecimal() and len(cell) < 4 else None


def is_totals(name: str) -> bool:
    return _TOTALS.fullmatch(name) is not None


def numbered_team(text: str) -> tuple[str, int | None]:
    """`3 - Pin Pals` and `Team 3: Pin Pals` as a name and a number."""
    found = _NUMBERED.fullmatch(text)
    return (found[3], int(found[1] or found[2])) if found else (re.sub(r"(?i)^team: ?|:$", "", text), None)
