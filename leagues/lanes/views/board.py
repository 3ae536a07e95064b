"""The centre board: every live lane on one page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from bowlingsite.front.declaring import served
from bowlingsite.front.holds import SHARED_HEADER
from leagues.core.queries.caches import Cache
from leagues.lanes.queries.revisions import board_revision
from leagues.lanes.queries.sheet_lists import board_sheets
from leagues.lanes.queries.sheets import find_sheet, load_sheet
from leagues.lanes.views.display import display_sheet

_cards = Cache[SafeString]()


def _card(key: str, revision: str) -> SafeString:
    def draw() -> SafeString:
        sheet = display_sheet(load_sheet(find_sheet(key)))
        return render_to_string("lanes/board_card.html", {"sheet": sheet})

    return _cards.get(key, revision, draw)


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
