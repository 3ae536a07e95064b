"""At the table on league night."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from leagues.core.queries.books import books_of
from leagues.models import Season
from leagues.money.forms.ledger import OtherAmountForm, tap_value
from leagues.money.rules.night import Night
from leagues.money.services import ledger
from leagues.money.views.authorising import keeper_of_books
from leagues.money.views.taps import record_tap, undo_tap
from leagues.rules.money.facts import LINEAGE_PAID, PAYMENT
from leagues.rules.money.workings import lineage_working
from leagues.rules.season.calendar import tonights_week
from leagues.web.guards import actor_of
from leagues.web.submissions import posted, refusal_on


def night_of_week(season: Season, week: int) -> Night:
    books = books_of(season)
    if week not in books.season.weeks:
        raise Http404
    return Night(books, week)


@keeper_of_books
@require_safe
def tonight(request: HttpRequest, season: Season) -> HttpResponse:
    """Leads to the latest night that has come, so the address can be kept on a phone."""
    books = books_of(season)
    if not books.season.weeks:
        messages.info(request, "The season has no schedule yet. Enter any early payments in the ledger.")
        return redirect("ledger", season.slug)
    return redirect("collect", season.slug, tonights_week(books.season))


@keeper_of_books
def collect(request: HttpRequest, season: Season, week: int) -> HttpResponse:
    night = night_of_week(season, week)
    if request.method == "POST":
        record_tap(request, season, LINEAGE_PAID, night.week.date, week)
        return redirect(request.path)
    context = {
        "season": season,
        "page": "collect",
        "books": night.books,
        "night": night,
        "week": night.week,
        "has_earlier": week - 1 in night.books.season.weeks,
        "has_later": week + 1 in night.books.season.weeks,
        "centre": lineage_working(night.books_then),
    }
    return render(request, "money/collect.html", context)


@keeper_of_books
def collect_team(request: HttpRequest, season: Season, week: int, team: int) -> HttpResponse:
    night = night_of_week(season, week)
    books, found = night.books, night.envelopes
    at = next((at for at, each in enumerate(found) if each.number == team), None)
    if at is None:
        raise Http404
    date = night.week.date
    form = OtherAmountForm(posted(request, "other"), books.currency)
    if form.is_valid():
        with refusal_on(request, form):
            item = ledger.Item(PAYMENT, form.cleaned_data["amount"], form.cleaned_data["player"])
            known = form.cleaned_data["known"]
            ledger.record(
                season=season, items=[item], date=date, week=week, known=known, actor=actor_of(request)
            )
            return redirect(request.path)
    elif request.method == "POST" and not form.is_bound:
        if "undo" in request.POST:
            undo_tap(request, season, "Undone while collecting")
        else:
            record_tap(request, season, PAYMENT, date, week)
        return redirect(request.path)
    envelope = found[at]
    context = {
        "season": season,
        "books": books,
        "week": night.week,
        "envelope": envelope,
        "following": found[at + 1] if found[at + 1 :] else None,
        "everyone": tap_value({due.bowler.player: due.owes for due in envelope.dues}),
        "form": form,
        "typed_for": form.cleaned_data.get("player") if form.is_bound else None,
    }
    return render(request, "money/collect_team.html", context)
