"""The archive of reports, each report, blank recap sheets and the bracket."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from bowlingsite.front.declaring import served
from leagues.core.queries.absences import as_expected
from leagues.core.queries.access import member_leagues
from leagues.core.queries.replays import season_result
from leagues.errors import Refused
from leagues.models import League, Report, Season
from leagues.reports.formats.files import CONTENT_TYPES, file_name, printout_of, render_file
from leagues.reports.formats.html import page_context
from leagues.reports.printout.build import headed
from leagues.reports.printout.playoffs import playoff_sections
from leagues.reports.printout.recaps import build_recaps
from leagues.reports.printout.value import Printout
from leagues.rules.season.calendar import waiting_for
from leagues.web.addresses import absolute_url, site_url
from leagues.web.authorising import get_season
from leagues.web.devices import device_of
from leagues.web.privacy import kept_private


@require_safe
def archive(request: HttpRequest, slug: str) -> HttpResponse:
    season = get_season(request, slug)
    by_week: dict[int, list[Report]] = {}
    for report in season.reports.order_by("-week", "-revision"):
        by_week.setdefault(report.week, []).append(report)
    coming = season_result(season).next_week()
    context = {"season": season, "tab": "reports", "weeks": by_week.values(), "coming": coming}
    return render(request, "reports/archive.html", context)


@require_safe
def report(request: HttpRequest, slug: str, week: int, revision: int, extension: str = "") -> HttpResponse:
    season = get_season(request, slug)
    shown = get_object_or_404(season.reports, week=week, revision=revision)
    is_member = member_leagues(request.user, device_of(request)).contains(season.league)
    try:
        printout = printout_of(shown, is_for_league=is_member)
    except Refused as refusal:
        raise Http404(refusal) from refusal
    if extension:
        content = render_file(
            shown,
            extension,
            paper=_paper(request, season.league.paper),
            site_url=site_url(request),
            is_for_league=is_member,
        )
        return file_response(content, file_name(shown, extension), extension)
    newest = season.reports.filter(week=week, revision__gt=revision).order_by("revision").last()
    return printable_page(request, "reports/report.html", season, printout, report=shown, newest=newest)


@require_safe
def blank_recaps(request: HttpRequest, slug: str, week: int, extension: str = "") -> HttpResponse:
    season = get_season(request, slug)
    result = season_result(season)
    if week not in result.weeks:
        raise Http404
    result = as_expected(season, result)
    printout = build_recaps(season, result, result.weeks[week])
    if not extension:
        return printable_page(
            request, "reports/recaps.html", season, printout, waiting=waiting_for(result, result.weeks[week])
        )
    page = reverse("blank_recaps", args=[slug, week])
    return pdf_response(request, season, printout, f"week-{week:02}-recaps", page)


@served("files")
def playoffs_pdf(request: HttpRequest, slug: str) -> HttpResponse:
    season = get_season(request, slug)
    result = season_result(season)
    if not result.playoff_weeks:
        return redirect("playoffs", slug)
    week = next((week for week in result.playoff_weeks if not week.is_complete), result.playoff_weeks[-1])
    printout = headed(season, result, week, "Playoffs", list(playoff_sections(result)))
    return pdf_response(request, season, printout, "playoffs", reverse("playoffs", args=[slug]))


def pdf_response(
    request: HttpRequest, season: Season, printout: Printout, name: str, page: str = ""
) -> HttpResponse:
    """`page` is the path of a web page that shows the same."""
    return pdf_on_paper(request, printout, season.league.paper, f"{season.slug}-{name}", page)


def pdf_on_paper(request: HttpRequest, printout: Printout, usual: str, name: str, page: str) -> HttpResponse:
    """On the `usual` paper, unless the address asks for another."""
    from leagues.reports.formats.pdf import render_pdf

    printout = kept_private(request).mask.values(printout)
    content = render_pdf(printout, _paper(request, usual), page and absolute_url(request, page))
    return file_response(content, f"{name}.pdf", "pdf")


def printable_page(
    request: HttpRequest, template: str, season: Season, printout: Printout, **more: Any
) -> HttpResponse:
    from leagues.reports.formats.pdf.fonts import lacks_characters

    context = {"season": season, "tab": "reports", "pdf_lacks_characters": lacks_characters(printout), **more}
    return render(request, template, context | page_context(printout))


def _paper(request: HttpRequest, usual: str) -> str:
    asked = request.GET.get("paper", "").lower()
    return asked if asked in League.Paper.values else usual


def file_response(content: bytes, name: str, extension: str) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=extension != "pdf", filename=name)
    # The pages' policy would apply to the viewer that a browser wraps a PDF in, and can block it.
    headers = {"Content-Disposition": str(disposition), "Content-Security-Policy": "frame-ancestors 'none'"}
    return HttpResponse(content, CONTENT_TYPES[extension], headers=headers)
