"""Moves a SQLite database into PostgreSQL, row for row and with the same ids."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import DataError, connection, connections, transaction
from django.db.models import Model

_SOURCE = "backup"


def load(copy: Path) -> None:
    models = apps.get_models(include_auto_created=True)
    models = [model for model in models if not model._meta.proxy]
    with _attached(copy):
        for alias in (_SOURCE, "default"):
            call_command("migrate", database=alias, interactive=False, verbosity=0)
        # Foreign keys are checked at commit, so the order of the tables does not matter.
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(f"TRUNCATE {', '.join(map(_table, models))}")
            for model in models:
                _copy_rows(model)
            _continue_ids(models)
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")


@contextmanager
def _attached(copy: Path) -> Iterator[None]:
    sqlite = {"ENGINE": "django.db.backends.sqlite3", "NAME": copy, "OPTIONS": {}}
    connections.settings[_SOURCE] = connection.settings_dict | sqlite
    try:
        yield
    finally:
        connections[_SOURCE].close()
        del connections[_SOURCE], connections.settings[_SOURCE]


def _table(model: type[Model]) -> str:
    return connection.ops.quote_name(model._meta.db_table)


def _copy_rows(model: type[Model]) -> None:
    fields = model._meta.concrete_fields
    columns = ", ".join(connection.ops.quote_name(str(field.column)) for field in fields)
    rows = model._base_manager.using(_SOURCE).order_by().values_list(*(field.attname for field in fields))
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
    with connections[_SOURCE].cursor() as source, connection.cursor() as target:
        source.execute("SELECT name, seq FROM sqlite_sequence WHERE seq > 0")
        last_ids = dict(source.fetchall())
        for model in models:
            if last_id := last_ids.get(model._meta.db_table):
                target.execute(
                    "SELECT setval(pg_get_serial_sequence(%s, %s), %s)",
                    [_table(model), model._meta.pk.column, last_id],
                )
