from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import connection

_BEGIN = {"sqlite": "BEGIN DEFERRED", "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"}
_is_inside = ContextVar("is_inside", default=False)


@contextmanager
def at_one_moment() -> Iterator[None]:
    """Read from one snapshot of the database.

    Every query inside sees the database as the first one did, and no writer waits. For reading only.
    Not `atomic`, which takes the write lock on SQLite and shows each new commit on PostgreSQL.
    Within a transaction that is already open, that transaction's own locks must do.
    """
    if connection.in_atomic_block or _is_inside.get():
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute(_BEGIN[connection.vendor])
        outside = _is_inside.set(True)
        try:
            yield
        finally:
            _is_inside.reset(outside)
            connection.rollback()
