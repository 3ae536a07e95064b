"""The centre board: every live lane on one page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from bowlingsite.front.declaring import served
from bowlingsite.front.holds import SHARED_HEADER
from leagues.core.queries.caches import Cache
from leagues.lanes.queries.privacy import sheet_privacy
from leagues.lanes.queries.revisions import board_revision
from leagues.lanes.queries.sheet_lists import board_sheets
from leagues.lanes.queries.sheets import find_sheet, load_sheet
from leagues.lanes.views.display import display_sheet
from leagues.web.privacy import masked_html

_cards = Cache[SafeString]()


def _card(key: str, revision: str) -> SafeString:
    def draw() -> SafeString:
        state = load_sheet(find_sheet(key))
        html = render_to_string("lanes/board_card.html", {"sheet": display_sheet(state)})
        return mark_safe(masked_html(html, sheet_privacy(state)))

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
