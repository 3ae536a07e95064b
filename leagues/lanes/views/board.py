"""The centre board: every live lane on one page."""

from functools import lru_cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from bowlingsite.front.declaring import served
from bowlingsite.front.holds import SHARED_HEADER
from leagues.lanes.queries.revisions import board_revision
from leagues.lanes.queries.sheet_lists import board_sheets
from leagues.lanes.queries.sheets import find_sheet, load_sheet
from leagues.lanes.views.display import display_sheet


@lru_cache(maxsize=256)
def _card(key: str, _revision: str) -> SafeString:
    return render_to_string("lanes/board_card.html", {"sheet": display_sheet(load_sheet(find_sheet(key)))})


@served(watches="board")
def board(request: HttpRequest) -> HttpResponse:
    sheets = board_sheets()
    revision = board_revision(sheets)
    is_poll = "seen" in request.GET
    if is_poll and request.GET["seen"] == revision:
        return HttpResponse(status=204)
    context = {"cards": [_card(*sheet) for sheet in sheets], "revision": revision}
    if is_poll:
        return HttpResponse(render_to_string("lanes/board_cards.html", context), headers={SHARED_HEADER: "1"})
    return render(request, "lanes/board.html", context)
