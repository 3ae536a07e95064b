"""Tells trouble with the disk or the database, which passes, from a bug, which does not."""

import errno
import sqlite3

from django.db import InterfaceError, InternalError, OperationalError

_DISK_ERRORS = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EIO}
SQLITE_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}
_SQLITE_FAULTS = SQLITE_DAMAGE | {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
}


def storage_fault(error: BaseException | None) -> str:
    """What went wrong, in one line, if the disk or the database is behind this error."""
    while error is not None:
        if isinstance(error, ExceptionGroup):
            faults = [storage_fault(each) for each in error.exceptions]
            return faults[0] if all(faults) else ""
        if _is_fault(error):
            return str(error).strip().partition("\n")[0] or type(error).__name__
        error = error.__cause__ or error.__context__
    return ""


def sqlite_code(error: BaseException) -> int:
    """SQLite's primary result code, or 0 for any other error."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _is_fault(error: BaseException) -> bool:
    if isinstance(error, OperationalError | InterfaceError | InternalError):
        # SQLite calls a bad query operational too, so its own error, next in the chain, decides.
        return not isinstance(error.__cause__, sqlite3.Error)
    if isinstance(error, OSError):
        return error.errno in _DISK_ERRORS
    return sqlite_code(error) in _SQLITE_FAULTS
