"""Taps whose times are stated, so that a busy machine cannot turn a double tap into two."""

import time
from functools import lru_cache

from tests.browser.sheets import wait_until_sent

PHONE = {"width": 390, "height": 664}
GAP_SECONDS = 0.2


def middle_of(control):
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


@lru_cache(maxsize=1)
def _session(page):
    return page.context.new_cdp_session(page)


def tap_at(page, place, moment):
    for kind in ("mousePressed", "mouseReleased"):
        event = {"type": kind, "button": "left", "clickCount": 1, "timestamp": moment, **place}
        _session(page).send("Input.dispatchMouseEvent", event)


def look(page):
    """Take the page in, so that the next tap is a new one. Any key says so, with no waiting."""
    page.keyboard.press("Shift")


def double_tap(control, between=wait_until_sent):
    """`between` waits for the first tap to change what is under the finger."""
    page, place = control.page, middle_of(control)
    look(page)
    moment = time.time()
    tap_at(page, place, moment)
    between(page)
    tap_at(page, place, moment + GAP_SECONDS)
