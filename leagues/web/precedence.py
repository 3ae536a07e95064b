"""Balls go first. A process's threads share one interpreter, and a bowler is waiting for each ball.

This only orders work. Every wait is short and ends by itself, and the database's locks keep writes apart.
"""

import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

_MOST_SECONDS = 1
_Item = TypeVar("_Item")
_entering = threading.Lock()


@contextmanager
def taking_an_entry() -> Iterator[None]:
    """Take entries one at a time.

    That is quicker than sharing the interpreter and retrying for SQLite's lock.
    """
    is_held = _entering.acquire(timeout=_MOST_SECONDS)
    try:
        yield
    finally:
        if is_held:
            _entering.release()


def between_entries(items: Iterable[_Item]) -> Iterator[_Item]:
    """The items, with a pause before each for any entry under way, in the first second only."""
    deadline = time.monotonic() + _MOST_SECONDS
    for item in items:
        if _entering.acquire(timeout=max(deadline - time.monotonic(), 0)):
            _entering.release()
        yield item
