"""Tells a write that waited for the database whether a restore has swapped the data meanwhile.

The ids that it read before it waited would now be those of other rows.
"""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from filelock import FileLock

from bowlingsite.computer import Choice

_LAST_SWAP = Choice("last_swap")


def last_swap() -> str:
    return _LAST_SWAP.read()


def swapped_since(swap: str) -> bool:
    with _lock():  # The database is let go a moment before its swap is written down.
        return last_swap() != swap


@contextmanager
def swapping() -> Iterator[None]:
    """Enter this with the database already locked. Writes take the two locks in that order."""
    with _lock():
        yield
        _LAST_SWAP.write(secrets.token_hex())


def _lock() -> FileLock:
    return FileLock(settings.DATA_DIR / "swap.lock")
