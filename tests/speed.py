"""Spares the tests two costs that are no work of the product's."""

import sys
import time

import pytest
from _pytest import runner

_SECONDS_BETWEEN_REMOVALS = 10


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_protocol(item, nextitem):
    return _with_room_for_frames(runner.pytest_runtest_protocol, item, nextitem)


def _with_room_for_frames(function, *arguments):
    """Python asks the system for 16 KB of stack at a time, and gives each back as soon as it is left.

    Django's deep calls cross those edges millions of times in a run. One frame that claims a little over
    half of a large block leaves the rest to all that it calls.
    """
    return function(*arguments)


_with_room_for_frames.__code__ = _with_room_for_frames.__code__.replace(co_stacksize=2**16)


def pytest_configure():
    """SlipCover searches every module for spent probes whenever one line has run 50 times. Ration that."""
    measurer = getattr(sys.modules.get("slipcover"), "Slipcover", None)
    if not (remove := getattr(measurer, "deinstrument_seen", None)):
        return
    due = 0

    def remove_if_due(self):
        nonlocal due
        if time.monotonic() > due:
            remove(self)
            due = time.monotonic() + _SECONDS_BETWEEN_REMOVALS

    measurer.deinstrument_seen = remove_if_due
