"""Locks between processes, which end when their holder does, however it dies.

A transaction on an empty SQLite file is a shared or an exclusive lock that works alike on every system.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path


class Busy(Exception):
    """Another process holds the lock."""


@contextmanager
def file_lock(path: Path, *, shared: bool = False, wait: float = 600) -> Iterator[None]:
    with closing(sqlite3.connect(path, timeout=wait, isolation_level=None)) as lock:
        try:
            # With no journal, taking the lock writes nothing, so it works on a full disk.
            lock.execute("PRAGMA journal_mode=OFF")
            lock.execute("BEGIN" if shared else "BEGIN EXCLUSIVE")
            lock.execute("SELECT 1 FROM sqlite_master")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise Busy from error
            raise
        yield
