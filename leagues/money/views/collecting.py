"""At the table on league night."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from leagues.core.queries.books import books_of
from leagues.core.queries.replays import season_result
from leagues.models import Season
from leagues.money.forms.ledger import OtherAmountForm, tap_value
from leagues.money.services import ledger
from leagues.money.views.authorising import keeper_of_books
from leagues.money.views.taps import record_tap, undo_tap
from leagues.rules.money.books import Books
from leagues.rules.money.facts import LINEAGE_PAID, PAYMENT
from leagues.rules.money.night import cash_lines, cash_to_count, envelopes
from leagues.rules.money.workings import lineage_working, night_lineage
from leagues.rules.playoffs.places import is_decided
from leagues.web.guards import actor_of
from leagues.web.submissions import posted, refusal_on


def books_on(season: Season, week: int) -> Books:
    books = books_of(season, week)
    if week not in books.season.weeks:
        raise Http404
    return books


@keeper_of_books
@require_safe
def tonight(request: HttpRequest, season: Season) -> HttpResponse:
    """Leads to the latest night that has come, so the address can be kept on a phone."""
    result = season_result(season)
    if not result.weeks:
        messages.info(request, "The season has no schedule yet. Enter any early payments in the ledger.")
        return redirect("ledger", season.slug)
    come = [week.number for week in result.weeks.values() if week.date <= result.facts.today]
    return redirect("collect", season.slug, max([min(result.weeks), result.last_week, *come]))


@keeper_of_books
def collect(request: HttpRequest, season: Season, week: int) -> HttpResponse:
    books = books_on(season, week)
    if request.method == "POST":
        record_tap(request, season, LINEAGE_PAID, books.season.weeks[week].date)
        return redirect(request.path)
    found = envelopes(books)
    context = {
        "season": season,
        "page": "collect",
        "books": books,
        "week": books.season.weeks[week],
        "has_earlier": week - 1 in books.season.weeks,
        "has_later": week + 1 in books.season.weeks,
        "is_decided": is_decided(books.season),
        "envelopes": found,
        "cash": cash_to_count(books),
        "cash_lines": cash_lines(books),
        "owing": sum({due.bowler.player: due.owes for each in found for due in each.dues}.values()),
        "lineage": night_lineage(books),
        "centre": lineage_working(books),
    }
    return render(request, "money/collect.html", context)


@keeper_of_books
def collect_team(request: HttpRequest, season: Season, week: int, team: int) -> HttpResponse:
    books = books_on(season, week)
    found = envelopes(books)
    at = next((at for at, each in enumerate(found) if each.number == team), None)
    if at is None:
        raise Http404
    date = books.season.weeks[week].date
    form = OtherAmountForm(posted(request, "other"), books.currency)
    if form.is_valid():
        with refusal_on(request, form):
            item = ledger.Item(PAYMENT, form.cleaned_data["amount"], form.cleaned_data["player"])
            known = form.cleaned_data["known"]
            ledger.record(season=season, items=[item], date=date, known=known, actor=actor_of(request))
            return redirect(request.path)
    elif request.method == "POST" and not form.is_bound:
        if "undo" in request.POST:
            undo_tap(request, season, "Undone while collecting")
        else:
            record_tap(request, season, PAYMENT, date)
        return redirect(request.path)
    envelope = found[at]
    context = {
        "season": season,
        "books": books,
        "week": books.season.weeks[week],
        "envelope": envelope,
        "following": found[at + 1] if found[at + 1 :] else None,
        "everyone": tap_value({due.bowler.player: due.owes for due in envelope.dues}),
        "form": form,
        "typed_for": form.cleaned_data.get("player") if form.is_bound else None,
    }
    return render(request, "money/collect_team.html", context)
