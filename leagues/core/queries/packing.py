"""Several columns fetched as one text. `columns` are SQL, and none may be null or hold a space or a comma.

SQLite's driver gives up the interpreter lock for every cell that it fetches, and on a busy server each
cell then waits to get it back. One text is one cell, and also a key under which to cache its reading.
"""

from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Aggregate, TextField
from django.db.models.expressions import RawSQL
from django.db.models.sql.compiler import SQLCompiler

_SPACE = " || ' ' || "


def packed_row(*columns: str) -> RawSQL:
    """A row as one text, with spaces between its columns."""
    return RawSQL(_SPACE.join(columns), (), TextField())


class Packed(Aggregate):
    """A group's rows as one text, in no set order: commas between rows, and spaces between columns."""

    function = "GROUP_CONCAT"
    template = "%(function)s(%(row)s, ',')"
    output_field = TextField()

    def __init__(self, *columns: str) -> None:
        super().__init__("pk", row=_SPACE.join(columns))

    def as_postgresql(self, compiler: SQLCompiler, connection: BaseDatabaseWrapper) -> tuple[str, Any]:
        return self.as_sql(compiler, connection, function="STRING_AGG")
