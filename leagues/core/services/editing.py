"""What the edits to a season's teams, rosters and schedule have in common."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from typing import Any, TypeVar

from django.db import transaction

from leagues.core.services.audit import Actor, log_change
from leagues.core.services.locks import lock_open_season, touch_season
from leagues.errors import Refused
from leagues.models import Registration, Team, Week
from leagues.rules.points import format_points

_Row = TypeVar("_Row", Registration, Team, Week)


@contextmanager
def changing(season_id: int, *, actor: Actor, action: str) -> Iterator[list[str]]:
    """One write to a season that is not archived. What is added to the list becomes its line in the log."""
    with transaction.atomic():
        lock_open_season(season_id)
        notes: list[str] = []
        yield notes
        if notes:
            log_change(actor=actor, action=action, summary="; ".join(notes), season_id=season_id)
        touch_season(season_id)


def still_there(row: _Row) -> _Row:
    """The row as it is now that the season is locked."""
    if current := type(row).objects.filter(pk=row.pk).first():
        return current
    raise Refused("Someone else has just removed what you were changing.")


def describe_changes(row: _Row, values: Mapping[str, Any]) -> list[str]:
    return [
        f"{row}, {name.replace('_', ' ')}: {_words(getattr(row, name))} → {_words(value)}"
        for name, value in values.items()
        if getattr(row, name) != value
    ]


def _words(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return (
        "none" if value in (None, "") else format_points(value) if isinstance(value, Decimal) else str(value)
    )
