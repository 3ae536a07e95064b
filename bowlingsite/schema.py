"""Brings the database's tables up to date, safely when several processes start together."""

import logging
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.management.commands import migrate
from django.db import DEFAULT_DB_ALIAS, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from filelock import FileLock

from bowlingsite.backups.making import back_up_and_prune

_ADVISORY_LOCK = 300
_SECONDS_BETWEEN_TRIES = 0.2
_log = logging.getLogger(__name__)


class Migrate(migrate.Command):
    """Django's `migrate`, which backs the site up once it has found a migration to apply or take back."""

    def handle(self, *args: Any, **options: Any) -> None:
        self._needs_backup = options["database"] == DEFAULT_DB_ALIAS
        _refuse_if_newer(MigrationLoader(connection))
        super().handle(*args, **options)

    def migration_progress_callback(self, action: str, migration: Any = None, fake: bool = False) -> None:
        if self._needs_backup and action in ("apply_start", "unapply_start"):
            self._needs_backup = False
            if path := back_up_and_prune("before-upgrade"):
                _log.info("Upgrading the database. It is backed up in %s", path)
        super().migration_progress_callback(action, migration, fake)


def _refuse_if_newer(loader: MigrationLoader) -> None:
    """Older code would misread the newer tables, or write to them by halves."""
    # Only ours count: a library may fold its own migrations into one.
    if any(app == "leagues" for app, _ in loader.applied_migrations.keys() - loader.disk_migrations.keys()):
        raise CommandError(
            "A newer version of this program has upgraded this data, so this version cannot open it. "
            "Nothing was changed. Start the newer version instead. To go back to this one, restore the "
            f"latest before-upgrade backup in {settings.DATA_DIR / 'backups'}"
        )


def _is_current() -> bool:
    executor = MigrationExecutor(connection)
    _refuse_if_newer(executor.loader)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def upgrade() -> None:
    if connection.vendor == "sqlite":
        # The first connection to a new file switches it to WAL, and SQLite does not wait its turn for that.
        with _one_at_a_time():
            connection.ensure_connection()
    if _is_current():
        return
    with _one_at_a_time():
        if not _is_current():
            call_command(Migrate(), interactive=False, verbosity=0)


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_DIR / "upgrade.lock"):
            yield
        return
    # In a transaction of its own, as behind PgBouncer a session's lock would be left with whoever came next.
    with closing(connection.copy()) as holder, holder.cursor() as cursor:
        while True:
            cursor.execute("BEGIN")
            cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [_ADVISORY_LOCK])
            if cursor.fetchone()[0]:
                break
            # To wait in a transaction would keep a pooled connection from the process that migrates.
            holder.rollback()
            time.sleep(_SECONDS_BETWEEN_TRIES)
        try:
            yield
        finally:
            holder.rollback()
