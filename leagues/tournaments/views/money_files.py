"""What a director prints and downloads of the books."""

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from bowlingsite.front.declaring import served
from leagues.models import Tournament
from leagues.money.books_export import LEDGER_WIDTHS, ledger_rows
from leagues.money.views.files import table_file
from leagues.reports.views.archive import pdf_on_paper, printable_page
from leagues.tournaments.printout import money
from leagues.tournaments.queries.books import books_of, juniors_in
from leagues.tournaments.queries.results import currency_of
from leagues.tournaments.views.authorising import director_of


@director_of
@require_safe
def printed(request: HttpRequest, tournament: Tournament, name: str, is_pdf: bool = False) -> HttpResponse:
    if name == "pay-list":
        printout = money.pay_list(tournament, books_of(tournament), juniors_in(tournament))
    elif name == "financial-statement":
        printout = money.financial_statement(tournament, books_of(tournament))
    else:
        raise Http404
    page, pdf = (
        reverse(f"tournament_money_printout{kind}", args=[tournament.slug, name]) for kind in ("", "_pdf")
    )
    if is_pdf:
        return pdf_on_paper(request, printout, tournament.paper, f"{tournament.slug}-{name}", page)
    more = {"base": "tournaments/money_base.html", "tournament": tournament, "page": name, "pdf": pdf}
    return printable_page(request, "tournaments/money_printout.html", None, printout, **more)


printed_pdf = served("files")(printed)


@director_of
@served("files")
def download(request: HttpRequest, tournament: Tournament, name: str, extension: str) -> HttpResponse:
    books, currency = books_of(tournament), currency_of(tournament)
    if name == "accounts":
        rows = money.account_rows(books, currency, juniors_in(tournament))
        return table_file(tournament, name, extension, money.ACCOUNT_WIDTHS, rows)
    lines = ledger_rows(books.ledger, books.result.facts.bowlers, currency, tournament.time_zone)
    widths = {column: width for column, width in LEDGER_WIDTHS.items() if column != "week"}
    return table_file(tournament, name, extension, widths, (line[: len(widths)] for line in lines))
