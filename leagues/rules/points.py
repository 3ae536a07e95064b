"""League points are exact decimals: a tie for half a point gives each side a quarter."""

from decimal import Decimal
from fractions import Fraction

ZERO = Decimal(0)
_SIGNS = {Decimal("0.25"): "¼", Decimal("0.5"): "½", Decimal("0.75"): "¾"}


def format_points(points: Decimal | float) -> str:
    """Points as a standings sheet prints them: 32, 32½ or ¼."""
    whole, part = divmod(Decimal(str(points)), 1)
    if part in _SIGNS:
        return f"{int(whole) or ''}{_SIGNS[part]}"
    return str(points_number(points))


def points_label(points: Decimal | int) -> str:
    """2½ pts, 1 pt or ½ pt."""
    return f"{format_points(points)} {'pt' if 0 < points <= 1 else 'pts'}"


def points_words(points: Decimal | int) -> str:
    """2½ points, 1 point or ½ point."""
    text = format_points(points)
    return f"{text} point" + ("" if text in ("1", *_SIGNS.values()) else "s")


def points_number(points: Decimal | Fraction | float) -> int | float:
    """Points as a JSON or spreadsheet number: 32 or 32.5."""
    return int(points) if points == int(points) else float(points)


def is_points(value: object, *, most: Decimal | int, places: int) -> bool:
    """Whether this is a number from 0 to `most` with no more than so many decimals."""
    if type(value) not in (int, float, Decimal):
        return False
    points = Decimal(str(value))
    return points.is_finite() and 0 <= points <= most and points == round(points, places)


def checked_points(value: object, *, most: int, places: int) -> Decimal:
    """A validator for pydantic, whose own decimals would take text too."""
    if not is_points(value, most=most, places=places):
        raise ValueError
    return Decimal(str(value))
