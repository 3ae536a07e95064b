"""The books at a glance, the balances and the ledger."""

from collections.abc import Iterable, Mapping, Sequence

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from leagues.core.queries.books import books_of
from leagues.errors import Code
from leagues.models import Season
from leagues.money.forms.ledger import LineForm, ReversalForm
from leagues.money.services import ledger
from leagues.money.views.authorising import keeper_of_books
from leagues.rules.money import workings
from leagues.rules.money.facts import MoneyLine, Named
from leagues.web.guards import actor_of, guard_of
from leagues.web.submissions import posted, refusal_on

LINES_ON_A_PAGE = 50


def listed_lines(
    lines: Iterable[MoneyLine], ledger: Sequence[MoneyLine], bowlers: Mapping[int, Named]
) -> list[tuple[MoneyLine, Named | None, int | None]]:
    """For `money/lines.html`: some of a ledger's lines, each with its bowler and any that reverses it."""
    reversals = {line.reverses: line.number for line in ledger}
    return [(line, bowlers.get(line.player or 0), reversals.get(line.number)) for line in lines]


@keeper_of_books
@require_safe
def overview(request: HttpRequest, season: Season) -> HttpResponse:
    books = books_of(season)
    parts = (
        workings.fund_working,
        workings.cash_working,
        workings.lineage_working,
        workings.secretary_working,
    )
    context = {
        "season": season,
        "page": "books",
        "books": books,
        "workings": [part(books) for part in parts],
        "treasurers": season.league.treasurers.all(),
    }
    return render(request, "money/books.html", context)


@keeper_of_books
@require_safe
def balances(request: HttpRequest, season: Season) -> HttpResponse:
    books = books_of(season)
    teams = {team.id: team.name for team in books.season.facts.teams}
    accounts = sorted(books.accounts.values(), key=lambda account: account.bowler.name.casefold())
    everyone = [(each, books.owing(each.bowler.player)) for each in accounts]
    context = {
        "season": season,
        "page": "balances",
        "books": books,
        "arrears": [
            (each, teams.get(each.bowler.team or 0, "Substitute"), owes) for each, owes in books.arrears
        ],
        "postponed": [(each, owing.postponed) for each, owing in everyone if owing.postponed],
        "everyone": everyone,
    }
    return render(request, "money/balances.html", context)


@keeper_of_books
def ledger_page(request: HttpRequest, season: Season) -> HttpResponse:
    books = books_of(season)
    form = LineForm(posted(request), books)
    if form.is_valid():
        with refusal_on(request, form):
            date, known = form.cleaned_data["date"], form.cleaned_data["known"]
            ledger.record(season=season, items=[form.item], date=date, known=known, actor=actor_of(request))
            messages.success(request, f"Recorded {books.currency.show(form.item.amount)}.")
            return redirect("ledger", season.slug)
        if guard_of(request).refusal == Code.STALE:  # They have now been told.
            form.data = request.POST.dict() | {"known": form.initial["known"]}
    lines = Paginator(books.money.ledger[::-1], LINES_ON_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "season": season,
        "page": "ledger",
        "books": books,
        "form": form,
        "lines": lines,
        "rows": listed_lines(lines, books.money.ledger, books.season.registrations),
    }
    with timezone.override(season.league.time_zone):
        return render(request, "money/ledger.html", context)


@keeper_of_books
def reverse_line(request: HttpRequest, season: Season, number: int) -> HttpResponse:
    books = books_of(season)
    line = next((each for each in books.money.ledger if each.number == number), None)
    if line is None:
        raise Http404
    form = ReversalForm(posted(request))
    if form.is_valid():
        with refusal_on(request, form):
            ledger.reverse(
                season=season, number=number, reason=form.cleaned_data["why"], actor=actor_of(request)
            )
            messages.success(request, f"Line {number} is reversed.")
            return redirect("ledger", season.slug)
    context = {"season": season, "page": "ledger", "form": form, "line": line}
    context |= {"described": ledger.describe(books, line), "back": reverse("ledger", args=[season.slug])}
    return render(request, "money/reverse.html", context)
