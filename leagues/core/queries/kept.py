"""Slow results about a season, kept on disk so that they outlast a restart. The folder can be deleted."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar, cast

from django.core.cache import caches

import leagues
import scoring
from leagues.models import Season

_Value = TypeVar("_Value")


def _program_mark() -> str:
    """Any change to the program may change a result."""
    folders = (Path(package.__path__[0]) for package in (leagues, scoring))
    sources = sorted(path for folder in folders for path in folder.rglob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()


_PROGRAM = _program_mark()


def kept(season: Season, name: str, make: Callable[[], _Value], *, also: object = None) -> _Value:
    """What `make` gives, as of the revision that the season was fetched with and anything in `also`."""
    # One file for each name, which a newer result overwrites.
    key, stamp = f"{season.pk}:{name}", (_PROGRAM, season.revision, also)
    with suppress(Exception):  # A file that cannot be read, for whatever reason, is only a miss.
        found, value = caches["disk"].get(key)
        if found == stamp:
            return cast(_Value, value)
    value = make()
    with suppress(OSError):
        caches["disk"].set(key, (stamp, value))
    return value
