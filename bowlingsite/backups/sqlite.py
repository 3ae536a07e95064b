"""Copies SQLite databases through its backup interface, which takes the locks that a file copy would not."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from django.core.management import CommandError
from django.db import connection

from bowlingsite.backups.archive import LEFT_OUT
from bowlingsite.faults import SQLITE_DAMAGE, sqlite_code


def dump(copy: Path) -> None:
    whole = copy.with_suffix(".whole")
    _copy_live(whole)
    with closing(sqlite3.connect(whole, isolation_level=None)) as database:
        if _has_table(database, LEFT_OUT):
            database.execute(f"DELETE FROM {LEFT_OUT}")
        # Deleted rows linger in a file's free space, and this writes a new file that has none.
        database.execute("VACUUM INTO ?", [str(copy)])
    whole.unlink()


def _copy_live(copy: Path) -> None:
    try:
        _copy(_live_path(), copy)
    except sqlite3.OperationalError as error:
        if not error.sqlite_errorname.startswith(("SQLITE_IOERR_SHM", "SQLITE_CANTOPEN")):
            raise
        # On a full disk there is no room for the file that lets programs share it. Alone, it needs none.
        _copy(_live_path(), copy, alone=True)


def migrations_in(copy: Path) -> list[tuple[str, str]]:
    with closing(sqlite3.connect(copy)) as database:
        if not _has_table(database, "django_migrations"):
            return []
        return database.execute("SELECT app, name FROM django_migrations").fetchall()


def check(copy: Path) -> None:
    if not _is_sound(copy):
        raise CommandError("The database fails SQLite's integrity check. Restore an earlier backup.")


def load(copy: Path) -> None:
    connection.close()
    _copy(copy, _live_path())


def load_while_running(copy: Path, last_look: Callable[[], None]) -> None:
    """Nothing else can write from the call of `last_look` to the end. If that raises, nothing changes."""
    looks = [last_look]

    def after_each_page(status: int, remaining: int, total: int) -> None:
        _stop_if_locked(status, remaining, total)
        if looks:  # The first page takes the write lock, and only the last commits.
            looks.pop()()

    with closing(sqlite3.connect(copy)) as reading, closing(sqlite3.connect(_live_path())) as writing:
        reading.backup(writing, pages=1, progress=after_each_page)


def is_damaged() -> bool:
    return _live_path().exists() and not _is_sound(_live_path())


def set_aside(folder: Path) -> None:
    connection.close()
    folder.mkdir(mode=0o700)
    live = _live_path()
    for path in list(live.parent.glob(f"{live.name}*")):
        path.rename(folder / path.name).chmod(0o600)


def _has_table(database: sqlite3.Connection, name: str) -> bool:
    return bool(database.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [name]).fetchone())


def _live_path() -> Path:
    return Path(connection.settings_dict["NAME"])


def _copy(source: Path, target: Path, *, alone: bool = False) -> None:
    """Copy a database in one step, which reads one moment's data and writes all or nothing."""
    with closing(sqlite3.connect(source)) as reading, closing(sqlite3.connect(target)) as writing:
        if alone:
            reading.execute("PRAGMA locking_mode=EXCLUSIVE")
        reading.backup(writing, progress=_stop_if_locked)


def _stop_if_locked(status: int, remaining: int, total: int) -> None:
    # Python would otherwise try again for ever.
    if status == sqlite3.SQLITE_BUSY:
        raise CommandError("Another program has the database locked. Close it and try again.")


def _is_sound(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(path)) as database:
            return database.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    except sqlite3.DatabaseError as error:
        if sqlite_code(error) in SQLITE_DAMAGE:
            return False
        raise
