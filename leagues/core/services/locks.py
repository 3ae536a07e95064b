"""A competition's row is the one lock for everything in it.

Locks are taken in one order, so writers cannot deadlock: league, competitions, a casual sheet, players.
SQLite ignores row locks, but its IMMEDIATE transactions already admit one writer at a time.
"""

from typing import Any

from django.conf import settings
from django.db import connection
from django.db.models import Model

from leagues.core.queries.scopes import Scope
from leagues.errors import Code, Refused
from leagues.models import Competition, League, Player, Sheet


def limit_waiting() -> None:
    """Limit this transaction's wait for a lock. SQLite's limit is set when it connects.

    Behind PgBouncer, nothing that is set for a connection lasts from one transaction to the next.
    """
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET LOCAL lock_timeout = %s", [f"{settings.DATABASE_WAIT}s"])


def lock(scope: Scope) -> dict[int, bool]:
    """Lock what a scope reaches. Returns whether each of its competitions is archived, by id."""
    if scope.league:
        _lock(League, [scope.league])
    is_archived = dict(_lock(Competition, scope.competitions(), "is_archived"))
    if scope.owner and scope.owner not in is_archived:
        raise Refused(Code.GONE, f"Someone has just deleted this {scope.owner_word}.")
    if scope.sheet and not scope.owner:
        _lock(Sheet, [scope.sheet])
    _lock(Player, list(scope.players))
    return is_archived


def _lock(model: type[Model], ids: list[int], *columns: str) -> list[Any]:
    if not ids:
        return []
    rows = model._default_manager.filter(pk__in=ids).select_for_update(no_key=True)
    return list(rows.order_by("pk").values_list("pk", *columns))
