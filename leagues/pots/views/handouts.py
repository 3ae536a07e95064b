"""A night's side action as files. They are made to be passed on, so they have short names whoever asks."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.text import slugify

from bowlingsite.front.declaring import served
from leagues.core.queries.pots import night_of_pots
from leagues.core.queries.privacy import privacy_of
from leagues.pots.formats.draw_file import DrawFile, write_draw
from leagues.pots.printout import parts_of, wall_notes, wall_sections
from leagues.pots.rules.board import board_of
from leagues.pots.rules.draws import deal_of
from leagues.pots.views.live import asked_number
from leagues.reports.printout.build import headed
from leagues.reports.views.archive import file_response, pdf_response
from leagues.web.authorising import get_season
from leagues.web.privacy import keep_private


@served("files")
def wall_pdf(request: HttpRequest, slug: str, week: int) -> HttpResponse:
    season = get_season(request, slug)
    keep_private(request, privacy_of(season.league_id))
    night, page = night_of_pots(season, week), reverse("pot_night", args=[slug, week])
    board = board_of(night)
    part = asked_number(request, "part") or 1
    if not board.pots or part not in parts_of(board):
        return redirect(page)
    printout = headed(season, night.season, night.week, "Side action", wall_sections(board, part))
    printout = printout._replace(particulars="", notes=wall_notes(board))
    name = f"week-{week:02}-side-action" + (f"-{part}" if part > 1 else "")
    return pdf_response(request, season, printout, name, page)


@served("files")
def draw_file(request: HttpRequest, slug: str, week: int) -> HttpResponse:
    """Of the pot that is asked for, or else of the night's first that has one."""
    season = get_season(request, slug)
    board = board_of(night_of_pots(season, week)).only(request.GET.get("pot", ""))
    for pot in board.pots:
        if deal := deal_of(pot.facts):
            mask = privacy_of(season.league_id).mask
            names = [mask.text(board.entrants[each].name) for each in pot.facts.entries]
            title = mask.text(f"{season.league.name}, {season.name}, week {week}: {pot.terms.name}")
            name = f"{slug}-week-{week:02}-{slugify(mask.text(pot.terms.name))}-draw.json"
            return file_response(write_draw(DrawFile(title, names, deal)).encode(), name, "json")
    raise Http404
