import mmap
import time

import pytest

from leagues.tables.capped import MOST_BYTES, capped


def reserve():
    """As numpy does for each core, when openpyxl finds it installed."""
    with mmap.mmap(-1, 2 * MOST_BYTES):
        time.sleep(0.1)
        yield "read"


def fill():
    yield "begun"
    held = b"x" * MOST_BYTES
    time.sleep(20)
    yield len(held)


def test_memory_that_is_only_reserved_does_not_count():
    assert list(capped(reserve)) == ["read"]


def test_a_reader_that_fills_its_memory_is_stopped():
    items = capped(fill, at_once=1)
    assert next(items) == "begun"
    with pytest.raises(MemoryError):
        next(items)
