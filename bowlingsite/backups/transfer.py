"""Moves data between PostgreSQL and a SQLite file, row for row and with the same ids."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.apps import apps
from django.core.management import CommandError, call_command
from django.core.management.commands import migrate
from django.db import DataError, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

_FILE = "backup"
_ROWS_PER_QUERY = 5000


def dump(copy: Path) -> None:
    """Make a SQLite database with PostgreSQL's tables as they are now, which may be before an upgrade."""
    with _attached(copy), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        executor = MigrationExecutor(connections[_FILE])
        applied = sorted(MigrationRecorder(connection).applied_migrations())
        if not set(applied) <= executor.loader.graph.nodes.keys():
            raise CommandError("This database is from a newer version of this program. Upgrade first.")
        latest = dict(applied)
        state = executor.migrate(list(latest.items()))
        with transaction.atomic(using=_FILE):
            for model in state.apps.get_models(include_auto_created=True):
                if not model._meta.proxy:
                    _take_rows(model)


def load(copy: Path) -> None:
    models = apps.get_models(include_auto_created=True)
    models = [model for model in models if not model._meta.proxy]
    with _attached(copy):
        for alias in (_FILE, "default"):
            # Django's own, as the restore has already backed up what is here.
            call_command(migrate.Command(), database=alias, interactive=False, verbosity=0)
        # Foreign keys are checked at commit, so the order of the tables does not matter.
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(f"TRUNCATE {', '.join(map(_table, models))}")
            for model in models:
                _put_rows(model)
            _continue_ids(models)
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")


@contextmanager
def _attached(copy: Path) -> Iterator[None]:
    sqlite = {"ENGINE": "django.db.backends.sqlite3", "NAME": copy, "OPTIONS": {}}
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
    rows = model._base_manager.order_by("pk")
    fields, file = model._meta.local_concrete_fields, connections[_FILE]
    columns = ", ".join(connection.ops.quote_name(str(field.column)) for field in fields)
    insert = f"INSERT INTO {_table(model)} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    values = rows.values_list("pk", *(field.attname for field in fields))
    with file.cursor() as target, connection.cursor() as source:
        some = list(values[:_ROWS_PER_QUERY])
        while some:
            pairs = (zip(fields, row[1:], strict=True) for row in some)
            target.executemany(
                insert, [[field.get_db_prep_save(value, file) for field, value in row] for row in pairs]
            )
            some = list(values.filter(pk__gt=some[-1][0])[:_ROWS_PER_QUERY])
        source.execute(
            "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))",
            [_table(model), model._meta.pk.column],
        )
        if last_id := source.fetchone()[0]:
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
