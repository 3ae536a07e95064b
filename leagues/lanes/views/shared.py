"""A sheet at one revision is read once, and rendered once for all who have the same rights."""

from django.template.loader import render_to_string

from leagues.core.queries.caches import Cache
from leagues.lanes.queries.privacy import sheet_privacy
from leagues.lanes.queries.sheets import SheetState
from leagues.lanes.views.authorising import SheetAccess
from leagues.lanes.views.display import SheetDisplay, display_sheet
from leagues.web.privacy import masked_html

_states = Cache[SheetState]()
_html = Cache[str](512)


def sheet_html(sheet: SheetDisplay, message: str = "") -> str:
    return render_to_string("lanes/sheet.html", {"sheet": sheet, "message": message})


def keep_for_watchers(state: SheetState) -> None:
    """Spare the watchers from reading again what an entry has just committed."""
    _states.get((state.ref.id, None), state.revision, lambda: state)


def shared_html(access: SheetAccess, number: int | None, revision: str) -> str:
    def draw() -> str:
        state = _states.get((access.ref.id, number), revision, lambda: access.load(number))
        html = sheet_html(display_sheet(state, scored=access.sides, game_number=number))
        return html if access.sides else masked_html(html, sheet_privacy(state))

    return _html.get((access, number), revision, draw)
