"""Makes backups, and prunes the automatic ones."""

import errno
import shutil
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from bowlingsite.backups import archive, postgresql, sqlite, transfer
from bowlingsite.faults import sqlite_code
from bowlingsite.folders import KEY_FILE

TOOLS = {"sqlite": sqlite, "postgresql": postgresql}
_LATEST_KEPT = 14
_MONTHS_KEPT = 12
_STAMP = "%Y-%m-%d-%H%M%S-%f"
_SCRATCH = ".unfinished-"
_ABANDONED_SECONDS = 24 * 3600
# Everything that people enter hangs from one of these.
_ROOT_TABLES = {"auth_user", "leagues_league", "leagues_player", "leagues_sheet"}


def has_data() -> bool:
    """Whether the site holds anything. It asks the tables, as the database may be older than the models."""
    with connection.cursor() as cursor:
        for table in _ROOT_TABLES.intersection(connection.introspection.table_names()):
            cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")
            if cursor.fetchone():
                return True
    return False


def new_name(occasion: str, made: datetime | None = None) -> str:
    return f"{occasion}-{made or datetime.now(UTC):{_STAMP}}"[:-3]


def backups_dir() -> Path:
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    with suppress(PermissionError):  # Some disks keep no modes, and a shared folder may be another user's.
        folder.chmod(0o700)
    return folder


@contextmanager
def scratch_dir(parent: Path) -> Iterator[Path]:
    with TemporaryDirectory(prefix=_SCRATCH, dir=parent) as folder:
        yield Path(folder)


class Backup(NamedTuple):
    """`vendor` is the kind of database in the archive, which may be SQLite for a site on PostgreSQL."""

    path: Path
    vendor: str


def back_up(occasion: str, *, out: Path | None = None) -> Backup:
    """Write a checked archive to `out`, a file or a folder. It appears whole or not at all.

    All the work is done beside it, so the data's own disk may be full.
    """
    path, key = _destination(occasion, out or backups_dir()), settings.DATA_DIR / KEY_FILE
    vendor = "postgresql" if connection.vendor == "postgresql" and postgresql.can_dump() else "sqlite"
    with _explaining_no_room(path.parent), scratch_dir(path.parent) as work:
        database, draft = work / archive.DATABASE_FILES[vendor], work / "draft"
        database.touch(mode=0o600)  # The archive records its mode, and unzipping gives that back.
        created = datetime.now(UTC).isoformat(timespec="seconds")
        (TOOLS[vendor] if vendor == connection.vendor else transfer).dump(database)
        TOOLS[vendor].check(database)
        migrations = sorted(f"{app}.{name}" for app, name in _migrations(vendor, database))
        if not migrations:
            raise CommandError(
                f"There is nothing to back up: no site has run on the data in {settings.DATA_DIR}."
            )
        manifest = archive.Manifest(
            created=created, vendor=vendor, migrations=migrations, sha256=archive.sha256(database)
        )
        archive.write(draft, manifest=manifest, database=database, key=key if key.exists() else None)
        archive.unpack(draft, work)  # Read it back as a restore would.
        draft.replace(path)
    return Backup(path, vendor)


@contextmanager
def _explaining_no_room(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        if sqlite_code(error) != sqlite3.SQLITE_FULL and getattr(error, "errno", 0) != errno.ENOSPC:
            raise
        raise CommandError(
            f"There is no room for a backup in {folder}. Make some, or run backup with --out on another disk."
        ) from error


def _migrations(vendor: str, database: Path) -> Iterable[tuple[str, str]]:
    if vendor == "sqlite":
        return sqlite.migrations_in(database)
    return MigrationRecorder(connection).applied_migrations()


def _destination(occasion: str, out: Path) -> Path:
    if out.is_dir():
        return out / f"{new_name(occasion)}.zip"
    if not out.parent.is_dir():
        raise CommandError(f"There is no folder {out.parent}.")
    if out.exists() and not (out.is_file() and (out.stat().st_size == 0 or archive.is_backup(out))):
        raise CommandError(f"{out} exists and is not a backup, so it was left alone. Choose another name.")
    return out


def back_up_and_prune(occasion: str) -> Path | None:
    """An automatic backup. An empty site gets none, lest it push out those of the data that it lost."""
    if not has_data():
        return None
    path = back_up(occasion).path
    prune(occasion)
    return path


def prune(occasion: str, folder: Path | None = None) -> None:
    """Keep the latest few, and the first of each recent month for mistakes that are noticed late."""
    folder = folder or backups_dir()
    newest_first = sorted(dated(occasion, folder), reverse=True)
    first_of_month = {path.name[: len(f"{occasion}-YYYY-MM")]: path for path in newest_first}
    for path in set(newest_first[_LATEST_KEPT:]) - set(list(first_of_month.values())[:_MONTHS_KEPT]):
        path.unlink(missing_ok=True)
    for scratch in folder.glob(f"{_SCRATCH}*"):
        if time.time() - scratch.stat().st_mtime > _ABANDONED_SECONDS:
            shutil.rmtree(scratch, ignore_errors=True)


def latest_backup() -> datetime | None:
    """When the latest archive in the data folder was made."""
    return max(dated("*").values(), default=None)


def dated(occasion: str, folder: Path | None = None) -> dict[Path, datetime]:
    """When each archive was made. Those from the future are left out, lest they pass for the latest."""
    found = {}
    for path in (folder or settings.DATA_DIR / "backups").glob(f"{occasion}-*.zip"):
        with suppress(ValueError):
            stamp = "-".join(path.stem.split("-")[-5:])
            found[path] = datetime.strptime(stamp, _STAMP).replace(tzinfo=UTC)
    return {path: made for path, made in found.items() if made <= datetime.now(UTC)}
