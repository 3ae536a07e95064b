"""A tournament's results as a page to print, a PDF and a CSV file."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from bowlingsite.front.declaring import served
from leagues.reports.formats.html import page_context
from leagues.reports.formats.spreadsheet import csv_bytes
from leagues.reports.views.archive import file_response, pdf_on_paper
from leagues.tournaments.formats.results import results_rows
from leagues.tournaments.printout.results import pages_of, results_printout
from leagues.tournaments.queries.results import currency_of, result_of
from leagues.tournaments.views.authorising import get_tournament
from leagues.web.privacy import kept_private

_ROWS_ON_A_PAGE = 500


@require_safe
def results_page(request: HttpRequest, slug: str) -> HttpResponse:
    tournament = get_tournament(request, slug)
    printout = results_printout(result_of(tournament), currency_of(tournament), tournament.centre)
    page = Paginator(pages_of(printout, _ROWS_ON_A_PAGE), 1).get_page(request.GET.get("page"))
    context = {"tournament": tournament, "tab": "standings", "page": page, "page_link": "?"}
    return render(request, "tournaments/results.html", context | page_context(page[0]))


@served("files")
def results_file(request: HttpRequest, slug: str, extension: str) -> HttpResponse:
    tournament = get_tournament(request, slug)
    result, currency = result_of(tournament), currency_of(tournament)
    if extension == "pdf":
        printout = results_printout(result, currency, tournament.centre)
        page = reverse("tournament_results", args=[slug])
        return pdf_on_paper(request, printout, tournament.paper, f"{slug}-results", page)
    if extension != "csv":
        raise Http404
    rows = kept_private(request).mask.values(results_rows(result, currency))
    return file_response(csv_bytes(rows), f"{slug}-results.csv", "csv")
