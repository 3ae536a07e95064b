"""The one way to cache what can change: under a name, for as long as a revision stays the same.

So no write ever clears a cache. Every reader shares a value, so it must not depend on who asks.
"""

import hashlib
import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar, cast
from weakref import WeakValueDictionary

from cachetools import LRUCache
from django.core.cache import caches

import leagues
import scoring

_Value = TypeVar("_Value")


class Cache(Generic[_Value]):
    """Holds names up to a total weight of `size`, and so many of the latest `revisions` of each."""

    def __init__(
        self, size: int = 256, *, weight: Callable[[_Value], int] = lambda value: 1, revisions: int = 1
    ) -> None:
        self._revisions, self._lock = revisions, threading.Lock()
        self._makers: WeakValueDictionary[Hashable, threading.RLock] = WeakValueDictionary()
        self._values: LRUCache[Hashable, dict[Hashable, _Value]] = LRUCache(
            size, getsizeof=lambda values: min(sum(map(weight, values.values())), size)
        )

    def get(self, name: Hashable, revision: Hashable, make: Callable[[], _Value]) -> _Value:
        """Readers who miss together wait for one of them to make it."""
        if revision not in (values := self._read(name)):
            with self._lock:
                maker = self._makers.setdefault(name, threading.RLock())
            with maker:
                if revision not in (values := self._read(name)):
                    values = dict([*values.items(), (revision, make())][-self._revisions :])
                    self._write(name, values)
        return values[revision]

    def latest(self, name: Hashable) -> _Value | None:
        """The value made last, however old. The next may be quicker to make from it."""
        return next(reversed(self._read(name).values()), None)

    def cache_clear(self) -> None:
        self._values.clear()

    def _read(self, name: Hashable) -> dict[Hashable, _Value]:
        with self._lock:
            return self._values.get(name, {})

    def _write(self, name: Hashable, values: dict[Hashable, _Value]) -> None:
        with self._lock:
            self._values[name] = values


class DiskCache(Cache[_Value]):
    """For what is so slow that it should outlast a restart. Its folder can be deleted."""

    def _read(self, name: Hashable) -> dict[Hashable, _Value]:
        with suppress(Exception):  # A file that cannot be read, for whatever reason, is only a miss.
            program, values = caches["default"].get(name)
            if program == _PROGRAM:
                return cast(dict[Hashable, _Value], values)
        return {}

    def _write(self, name: Hashable, values: dict[Hashable, _Value]) -> None:
        with suppress(OSError):
            caches["default"].set(name, (_PROGRAM, values))


def _program_mark() -> str:
    """Any change to the program may change a result."""
    folders = (Path(package.__path__[0]) for package in (leagues, scoring))
    sources = sorted(path for folder in folders for path in folder.rglob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()


_PROGRAM = _program_mark()
