"""What a treasurer prints and downloads."""

import io
from collections.abc import Iterator, Sequence

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from bowlingsite.front.declaring import served
from leagues.core.queries.books import books_of
from leagues.exchange.xlsx import Cell, write_workbook
from leagues.models import Season, Tournament
from leagues.money import books_export
from leagues.money.printout import night, prizes
from leagues.money.views.authorising import keeper_of_books
from leagues.money.views.collecting import night_of_week
from leagues.reports.formats.spreadsheet import csv_bytes
from leagues.reports.views.archive import file_response, pdf_response, printable_page

_OF_A_NIGHT = {"envelopes": night.pay_envelopes, "sheet": night.collection_sheet}
_OF_THE_SEASON = {
    "prize-list": prizes.prize_list,
    "slips": prizes.payout_slips,
    "financial-statement": prizes.financial_statement,
}


@keeper_of_books
@require_safe
def printed(
    request: HttpRequest, season: Season, name: str, week: int | None = None, is_pdf: bool = False
) -> HttpResponse:
    if name not in (_OF_THE_SEASON if week is None else _OF_A_NIGHT):
        raise Http404
    if week is None:
        printout = _OF_THE_SEASON[name](season, books_of(season))
    else:
        printout = _OF_A_NIGHT[name](season, night_of_week(season, week))
    route, arguments = ("money_printout", [name]) if week is None else ("night_printout", [str(week), name])
    page, pdf = (reverse(route + kind, args=[season.slug, *arguments]) for kind in ("", "_pdf"))
    if is_pdf:
        return pdf_response(
            request, season, printout, name if week is None else f"week-{week:02}-{name}", page
        )
    return printable_page(request, "money/printout.html", season, printout, tab="money", pdf=pdf)


@keeper_of_books
@served("files")
def download(request: HttpRequest, season: Season, name: str, extension: str) -> HttpResponse:
    books = books_of(season)
    if name == "balances":
        return table_file(season, name, extension, books_export.OWING_WIDTHS, books_export.owing_rows(books))
    bowlers, time_zone = books.season.registrations, season.league.time_zone
    rows = books_export.ledger_rows(books.money.ledger, bowlers, books.currency, time_zone)
    return table_file(season, name, extension, books_export.LEDGER_WIDTHS, rows)


def table_file(
    owner: Season | Tournament,
    name: str,
    extension: str,
    widths: dict[str, int],
    rows: Iterator[Sequence[Cell]],
) -> HttpResponse:
    file = io.BytesIO()
    if extension == "csv":
        file.write(csv_bytes([list(widths), *rows]))
    else:
        write_workbook(file, name.capitalize(), widths, rows)
    return file_response(file.getvalue(), f"{owner.slug}-{name}.{extension}", extension)
