"""A sheet at one revision is read once, and rendered once for all who have the same rights."""

import threading
from functools import lru_cache

from cachetools import LRUCache
from django.template.loader import render_to_string

from leagues.lanes.queries.sheets import SheetState
from leagues.lanes.views.authorising import SheetAccess
from leagues.lanes.views.display import SheetDisplay, display_sheet

_MOST_KEPT = 256
_just_entered: LRUCache[tuple[int, str], SheetState] = LRUCache(_MOST_KEPT)
_just_entered_lock = threading.Lock()


def sheet_html(sheet: SheetDisplay, message: str = "") -> str:
    return render_to_string("lanes/sheet.html", {"sheet": sheet, "message": message})


def keep_for_watchers(state: SheetState) -> None:
    """Spare the watchers from reading again what an entry has just committed."""
    with _just_entered_lock:
        _just_entered[state.ref.id, state.revision] = state


@lru_cache(maxsize=_MOST_KEPT)
def shared_html(access: SheetAccess, number: int | None, revision: str) -> str:
    with _just_entered_lock:
        kept = None if number else _just_entered.get((access.ref.id, revision))
    return sheet_html(display_sheet(kept or access.load(number), scored=access.sides, game_number=number))
