"""Moves data between PostgreSQL and a SQLite file, row for row and with the same ids."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.management.commands import migrate
from django.db import DataError, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Field, Model

from bowlingsite.backups.archive import LEFT_OUT
from bowlingsite.backups.dump_script import LastId, read_script

_FILE = "backup"
_ROWS_PER_QUERY = 5000
_one_file_at_a_time = threading.Lock()


def dump(copy: Path) -> None:
    """Make a SQLite database with PostgreSQL's tables as they are now, which may be before an upgrade."""
    with _attached(copy), transaction.atomic(), connection.cursor() as cursor:
        if not connection.savepoint_ids:  # Otherwise a restore has locked the tables, so they stand still.
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        models = _make_tables(MigrationRecorder(connection).applied_migrations())
        with transaction.atomic(using=_FILE):
            for table, model in models.items():
                if table != LEFT_OUT:
                    _take_rows(model)


def convert(script: Path, copy: Path, migrations: Iterable[tuple[str, str]]) -> None:
    """Make a SQLite database of the rows in a pg_dump's script. None of the script is run."""
    with _attached(copy):
        models = _make_tables(migrations)
        with transaction.atomic(using=_FILE):
            for part in read_script(script):
                if not (model := models.get(part.table)):
                    continue
                if isinstance(part, LastId):
                    _set_last_id(model, part.value)
                else:
                    by_column = {field.column: field for field in model._meta.local_concrete_fields}
                    fields = [by_column[column] for column in part.columns]
                    _insert(model, fields, part.values(fields))


def upgrade(copy: Path) -> None:
    """Bring a SQLite database that is not the site's up to date."""
    with _attached(copy):
        _migrate(_FILE)


def load(copy: Path) -> None:
    models = _models()
    with _attached(copy):
        for alias in (_FILE, "default"):
            _migrate(alias)
        # Foreign keys are checked at commit, so the order of the tables does not matter.
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(f"TRUNCATE {', '.join(map(_table, models))}")
            for model in models:
                _put_rows(model)
            cursor.execute(f"ANALYZE {', '.join(map(_table, models))}")
            _continue_ids(models)


def load_while_running(copy: Path, last_look: Callable[[], None]) -> None:
    """Nothing else can write from the call of `last_look` to the end. If that raises, nothing changes."""
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL lock_timeout = %s", [f"{settings.DATABASE_WAIT}s"])
        cursor.execute(f"LOCK TABLE {', '.join(map(_table, _models()))} IN EXCLUSIVE MODE")
        last_look()
        load(copy)


def _models() -> list[type[Model]]:
    return [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]


def _migrate(alias: str) -> None:
    # Django's own, as a restore makes its own backup of what is here.
    call_command(migrate.Command(), database=alias, interactive=False, verbosity=0)


def _make_tables(migrations: Iterable[tuple[str, str]]) -> dict[str, type[Model]]:
    """Give the file the tables that these migrations make. Returns each table's model."""
    executor, applied = MigrationExecutor(connections[_FILE]), sorted(migrations)
    if not set(applied) <= executor.loader.graph.nodes.keys():
        raise CommandError("This database is from a newer version of this program. Upgrade first.")
    latest = dict(applied)
    models = executor.migrate(list(latest.items())).apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if not model._meta.proxy}


@contextmanager
def _attached(copy: Path) -> Iterator[None]:
    sqlite = {"ENGINE": "django.db.backends.sqlite3", "NAME": copy, "OPTIONS": {}}
    with _one_file_at_a_time:
        # Replaced and not changed, as another thread may be going through them.
        before = connections.settings
        connections.settings = before | {
            _FILE: before["default"] | sqlite | {"DISABLE_SERVER_SIDE_CURSORS": False}
        }
        try:
            yield
        finally:
            connections[_FILE].close()
            del connections[_FILE]
            connections.settings = before


def _table(model: type[Model]) -> str:
    return connection.ops.quote_name(model._meta.db_table)


def _take_rows(model: type[Model]) -> None:
    fields = model._meta.local_concrete_fields
    values = model._base_manager.order_by("pk").values_list("pk", *(field.attname for field in fields))
    some = list(values[:_ROWS_PER_QUERY])
    while some:
        _insert(model, fields, (row[1:] for row in some))
        some = list(values.filter(pk__gt=some[-1][0])[:_ROWS_PER_QUERY])
    with connection.cursor() as source:
        source.execute(
            "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))",
            [_table(model), model._meta.pk.column],
        )
        if last_id := source.fetchone()[0]:
            _set_last_id(model, last_id)


def _insert(model: type[Model], fields: Sequence["Field[Any, Any]"], rows: Iterable[Sequence[Any]]) -> None:
    file = connections[_FILE]
    columns = ", ".join(file.ops.quote_name(str(field.column)) for field in fields)
    insert = f"INSERT INTO {_table(model)} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    pairs = (zip(fields, row, strict=True) for row in rows)
    with file.cursor() as target:
        target.executemany(
            insert, [[field.get_db_prep_save(value, file) for field, value in row] for row in pairs]
        )


def _set_last_id(model: type[Model], last_id: int) -> None:
    with connections[_FILE].cursor() as target:
        target.execute("DELETE FROM sqlite_sequence WHERE name = %s", [model._meta.db_table])
        target.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [model._meta.db_table, last_id])


def _put_rows(model: type[Model]) -> None:
    fields = model._meta.local_concrete_fields
    columns = ", ".join(connection.ops.quote_name(str(field.column)) for field in fields)
    rows = model._base_manager.using(_FILE).order_by().values_list(*(field.attname for field in fields))
    target = connections["default"]
    statement = f"COPY {_table(model)} ({columns}) FROM STDIN"
    try:
        with target.wrap_database_errors, target.cursor() as cursor, cursor.copy(statement) as stream:
            for row in rows.iterator():
                pairs = zip(fields, row, strict=True)
                stream.write_row([field.get_db_prep_save(value, target) for field, value in pairs])
    except DataError as error:
        raise CommandError(
            f"PostgreSQL cannot hold a value among the {model._meta.verbose_name_plural}, so nothing was "
            f"copied. Correct it on the old site and back up again. {error}"
        ) from error


def _continue_ids(models: list[type[Model]]) -> None:
    """Make new ids follow the last one given out.

    The highest left will not do, as the audit log names deleted rows.
    """
    with connections[_FILE].cursor() as source, connection.cursor() as target:
        source.execute("SELECT name, seq FROM sqlite_sequence WHERE seq > 0")
        last_ids = dict(source.fetchall())
        for model in models:
            if last_id := last_ids.get(model._meta.db_table):
                target.execute(
                    "SELECT setval(pg_get_serial_sequence(%s, %s), %s)",
                    [_table(model), model._meta.pk.column, last_id],
                )
