"""Changes in words, for the log."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from django.db.models import Model

from leagues.rules.points import format_points
from leagues.rules.wording.notes import Note, changed


def describe_changes(row: Model, values: Mapping[str, Any]) -> list[Note]:
    """A note for each of these values that the row does not have yet."""
    return [
        changed(f"{row}, {_label(name)}", _value(getattr(row, name)), _value(value))
        for name, value in values.items()
        if getattr(row, name) != value
    ]


def _label(name: str) -> str:
    return name.removeprefix("is_").replace("_", " ")


def _value(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value in (None, ""):
        return "none"
    return format_points(value) if isinstance(value, Decimal) else str(value)
