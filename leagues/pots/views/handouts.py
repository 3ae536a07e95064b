"""Side action as files. They are made to be passed on, so they have short names whoever asks."""

from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.text import slugify

from bowlingsite.front.declaring import served
from leagues.core.queries.privacy import privacy_of
from leagues.pots.formats.draw_file import DrawFile, write_draw
from leagues.pots.printout import parts_of, wall_notes, wall_sections
from leagues.pots.rules.board import board_of
from leagues.pots.rules.draws import deal_of
from leagues.pots.services.hosts import Host
from leagues.pots.services.league_night import LeagueNight
from leagues.pots.views.live import asked_number
from leagues.reports.printout.build import headed
from leagues.reports.printout.value import Printout
from leagues.reports.views.archive import file_response, pdf_response
from leagues.web.authorising import get_season
from leagues.web.privacy import keep_private, kept_private


class Wall(NamedTuple):
    printout: Printout
    name: str
    """How its file's name ends."""


@served("files")
def wall_pdf(request: HttpRequest, slug: str, week: int) -> HttpResponse:
    season = get_season(request, slug)
    keep_private(request, privacy_of(season.league_id))
    host, page = LeagueNight(season, week), reverse("pot_night", args=[slug, week])
    heading = headed(season, host.night.season, host.night.week, "Side action", [])._replace(particulars="")
    if not (wall := wall_of(request, host, heading)):
        return redirect(page)
    return pdf_response(request, season, wall.printout, f"week-{week:02}-{wall.name}", page)


def wall_of(request: HttpRequest, host: Host, heading: Printout) -> Wall | None:
    """The part that is asked for, if there is such a part."""
    board, part = board_of(host), asked_number(request, "part") or 1
    if not board.pots or part not in parts_of(board):
        return None
    notes = wall_notes(board, host.how_waiting_ends)
    printout = heading._replace(sections=wall_sections(board, part), notes=notes)
    return Wall(printout, "side-action" + (f"-{part}" if part > 1 else ""))


@served("files")
def draw_file(request: HttpRequest, slug: str, week: int) -> HttpResponse:
    season = get_season(request, slug)
    keep_private(request, privacy_of(season.league_id))
    title = f"{season.league.name}, {season.name}"
    return draw_response(request, LeagueNight(season, week), title, f"{slug}-week-{week:02}")


def draw_response(request: HttpRequest, host: Host, title: str, name: str) -> HttpResponse:
    """Of the pot that is asked for, or else of the first that has one."""
    board, mask = board_of(host).only(request.GET.get("pot", "")), kept_private(request).mask
    for pot in board.pots:
        if deal := deal_of(pot.facts):
            names = [mask.text(board.entrants[each].name) for each in pot.facts.entries]
            file = DrawFile(mask.text(f"{title}, {host.title}: {pot.terms.name}"), names, deal)
            name = f"{name}-{slugify(mask.text(pot.terms.name))}-draw.json"
            return file_response(write_draw(file).encode(), name, "json")
    raise Http404
