"""A sheet's HTML, rendered once for all who watch it."""

from functools import lru_cache

from django.template.loader import render_to_string

from leagues.lanes.views.authorising import SheetAccess
from leagues.lanes.views.display import SheetDisplay, display_sheet


def sheet_html(sheet: SheetDisplay, message: str = "") -> str:
    return render_to_string("lanes/sheet.html", {"sheet": sheet, "message": message})


@lru_cache(maxsize=256)
def shared_html(access: SheetAccess, number: int | None, revision: str) -> str:
    return sheet_html(display_sheet(access.load(number), scored=access.sides, game_number=number))
