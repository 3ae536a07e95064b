"""Empties the product's caches, so that a test sees what the first visitor after a restart does."""

import sys
from functools import lru_cache
from typing import NamedTuple

from django.core.cache import caches
from django.db import connection
from django.test.utils import CaptureQueriesContext

from leagues.core.queries.caches import Cache


class QueryCounts(NamedTuple):
    cold: int
    warm: int


def clear_caches(*, on_disk=True):
    for cache in caches.all() if on_disk else ():
        cache.clear()
    for cache in _in_memory(len(sys.modules)):
        cache.cache_clear()


def clear_cached_figures():
    """Only what is kept under a revision."""
    caches["default"].clear()
    for cache in _in_memory(len(sys.modules)):
        if isinstance(cache, Cache):
            cache.cache_clear()


@lru_cache(maxsize=1)
def _in_memory(modules_loaded):
    """Sought again only when more has been imported."""
    modules = [module for name, module in list(sys.modules.items()) if name.startswith("leagues.")]
    values = (value for module in modules for value in vars(module).values())
    # By type, as asking a lazy object such as the settings for an attribute would wake it.
    return [value for value in values if hasattr(type(value), "cache_clear")]


def queries_of(action):
    """The SQL that `action()` runs."""
    with CaptureQueriesContext(connection) as captured:
        action()
    return [query["sql"] for query in captured]


def query_counts(action):
    """How many queries `action()` runs with every cache empty, and then once more."""
    clear_caches()
    return QueryCounts(cold=len(queries_of(action)), warm=len(queries_of(action)))
