"""The fees and the prize list."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from leagues.core.queries.books import books_of, money_of
from leagues.core.queries.replays import season_result
from leagues.models import Season
from leagues.models.money import DUES
from leagues.money.forms.fees import FeesForm
from leagues.money.forms.prizes import PrizeListForm
from leagues.money.services import terms
from leagues.money.views.authorising import keeper_of_books, kept_season
from leagues.rules.money.amounts import currency_of
from leagues.rules.money.books import Books
from leagues.rules.money.facts import PrizeList
from leagues.rules.money.projection import project
from leagues.rules.money.wording import describe_rate
from leagues.rules.money.workings import projection_workings
from leagues.web.guards import actor_of
from leagues.web.submissions import posted, refusal_as_message, refusal_on


@never_cache
@login_required
def fees(request: HttpRequest, slug: str) -> HttpResponse:
    season = kept_season(request, slug)
    if posted(request, "stop"):
        with refusal_as_message(request):
            terms.stop_books(season=season, actor=actor_of(request))
            messages.success(request, "This season no longer keeps books.")
        return redirect("fees", slug)
    money = money_of(season)
    form = FeesForm(posted(request), money, season_result(season))
    if form.is_valid():
        with refusal_on(request, form):
            currency = form.cleaned_data["currency"]
            terms.set_fees(season=season, currency=currency, rate=form.rate, actor=actor_of(request))
            fee = currency_of(money, currency).show(form.rate.fee)
            messages.success(request, f"The fee is {fee} a night from week {form.rate.week}.")
            return redirect("books", slug)
    context = {
        "season": season,
        "page": "fees",
        "form": form,
        "rates": [(rate.week, describe_rate(rate, currency_of(money))) for rate in money.rates],
        "has_lines": season.ledger.filter(fund=DUES).exists(),
    }
    return render(request, "money/fees.html", context)


@keeper_of_books
def prize_list(request: HttpRequest, season: Season) -> HttpResponse:
    books = books_of(season)
    form = PrizeListForm(posted(request), books)
    prizes = form.prizes if form.is_valid() else books.money.prizes
    if form.is_valid():
        with refusal_on(request, form):
            terms.set_prizes(season=season, prizes=prizes, actor=actor_of(request))
            messages.success(request, "The prize list is saved.")
            return redirect("prize_list", season.slug)
    context = {"season": season, "page": "prizes", "form": form} | _figures(books, prizes)
    return render(request, "money/prizes.html", context)


@keeper_of_books
@require_safe
def prize_figures(request: HttpRequest, season: Season) -> HttpResponse:
    """What a list that is still being typed would leave."""
    books = books_of(season)
    form = PrizeListForm(request.GET, books)
    if not form.is_valid():
        return HttpResponse(status=204)
    return render(request, "money/prize_figures.html", _figures(books, form.prizes))


def _figures(books: Books, prizes: PrizeList) -> dict[str, object]:
    projection = project(books, prizes)
    return {"books": books, "projection": projection, "workings": projection_workings(books, projection)}
