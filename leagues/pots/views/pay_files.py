"""The pay list on paper, and the side action's ledger as a file."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from bowlingsite.front.declaring import served
from leagues.core.queries.books import read_ledger
from leagues.core.queries.pots import pot_currency
from leagues.core.queries.replays import season_result
from leagues.models import Season
from leagues.models.money import SIDE_ACTION
from leagues.money.books_export import LEDGER_WIDTHS, ledger_rows
from leagues.money.views.files import table_file
from leagues.pots.formats.pay_list import pay_list_printout
from leagues.pots.views.authorising import runner_of_pots
from leagues.pots.views.paying import pay_list_of
from leagues.reports.views.archive import pdf_response, printable_page


@runner_of_pots
@require_safe
def printed(request: HttpRequest, season: Season, week: int, is_pdf: bool = False) -> HttpResponse:
    printout = pay_list_printout(season, pay_list_of(season, week))
    page, pdf = (reverse(route, args=[season.slug, week]) for route in ("pot_pay_list", "pot_pay_list_pdf"))
    if is_pdf:
        return pdf_response(request, season, printout, f"week-{week:02}-pay-list", page)
    return printable_page(request, "money/printout.html", season, printout, tab="pots", pdf=pdf)


@runner_of_pots
@served("files")
def download(request: HttpRequest, season: Season, extension: str) -> HttpResponse:
    ledger, bowlers = read_ledger(season, SIDE_ACTION), season_result(season).registrations
    rows = ledger_rows(ledger, bowlers, pot_currency(season), season.league.time_zone)
    return table_file(season, "side-action-ledger", extension, LEDGER_WIDTHS, rows)
