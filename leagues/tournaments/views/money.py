"""The books at a glance, the prize lists and the ledger."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from leagues.errors import Code
from leagues.models import Tournament
from leagues.money.forms.ledger import ReversalForm
from leagues.money.views.ledger import LINES_ON_A_PAGE, listed_lines
from leagues.rules.pots.prizes import exact_prizes
from leagues.tournaments.forms.money import LineForm, PrizeListForm
from leagues.tournaments.queries.books import books_of
from leagues.tournaments.queries.results import currency_of, result_of
from leagues.tournaments.rules.funds import fund_key, prize_funds
from leagues.tournaments.rules.workings import cash_workings, left_words, surplus_working
from leagues.tournaments.services import paying
from leagues.tournaments.services.prize_lists import save_prize_list
from leagues.tournaments.views.authorising import director_of
from leagues.web.guards import actor_of, guard_of
from leagues.web.submissions import posted, refusal_on


@director_of
@require_safe
def overview(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    books = books_of(tournament)
    context = {"tournament": tournament, "page": "books", "books": books, "currency": currency_of(tournament)}
    context |= {"workings": [*cash_workings(books), surplus_working(books)]}
    return render(request, "tournaments/money.html", context)


@director_of
def prize_list(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """An empty `event` is all-events. With none at all, it is for the first fund."""
    funds, currency = prize_funds(result_of(tournament)), currency_of(tournament)
    asked = fund_key(request.GET.get("event", ""), request.GET.get("division", ""))
    fund = funds.get(asked) if "event" in request.GET else next(iter(funds.values()), None)
    if fund is None:
        if "event" in request.GET:
            messages.error(
                request, "That event or division is no longer in the tournament. Nothing was saved."
            )
        return redirect("tournament_money", tournament.slug)
    form = PrizeListForm(posted(request), fund, currency, proposes=request.POST.get("action") == "propose")
    if form.is_valid() and not form.proposes:
        with refusal_on(request, form):
            saved = save_prize_list(
                tournament=tournament,
                event=fund.event,
                division=fund.division,
                actor=actor_of(request),
                **form.cleaned_data,
            )
            messages.success(request, f"{saved.title}: saved. {left_words(saved, currency)}")
            return redirect("tournament_money", tournament.slug)
    shown = form.shown
    context = {
        "tournament": tournament,
        "page": "books",
        "currency": currency,
        "form": form,
        "fund": fund,
        "shown": shown,
        "amounts": list(map(int, exact_prizes(shown.prizes, shown.amount))),
        "left": left_words(shown, currency),
    }
    return render(request, "tournaments/prize_list.html", context)


@director_of
def ledger(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    books, currency = books_of(tournament), currency_of(tournament)
    form = LineForm(posted(request), currency, len(books.ledger))
    if form.is_valid():
        with refusal_on(request, form):
            paying.record(tournament=tournament, actor=actor_of(request), **form.cleaned_data)
            messages.success(request, f"Recorded {currency.show(form.cleaned_data['amount'])}.")
            return redirect("tournament_ledger", tournament.slug)
        if guard_of(request).refusal == Code.STALE:  # They have now been told.
            form.data = request.POST.dict() | {"known": form.initial["known"]}
    lines = Paginator(books.ledger[::-1], LINES_ON_A_PAGE).get_page(request.GET.get("page"))
    context = {"tournament": tournament, "page": "ledger", "books": books, "currency": currency, "form": form}
    context |= {"lines": lines, "rows": listed_lines(lines, books.ledger, books.result.facts.bowlers)}
    with timezone.override(tournament.time_zone):
        return render(request, "tournaments/ledger.html", context)


@director_of
def reverse_line(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    books = books_of(tournament)
    line = next((each for each in books.ledger if each.number == number), None)
    if line is None:
        raise Http404
    form, back = ReversalForm(posted(request)), reverse("tournament_ledger", args=[tournament.slug])
    if form.is_valid():
        with refusal_on(request, form):
            why, actor = form.cleaned_data["why"], actor_of(request)
            paying.reverse(tournament=tournament, numbers=[number], reason=why, actor=actor)
            messages.success(request, f"Line {number} is reversed.")
            return redirect(back)
    who = f"{books.names[line.player]}: " if line.player else ""
    context = {
        "base": "tournaments/money_base.html",
        "tournament": tournament,
        "page": "ledger",
        "form": form,
        "line": line,
        "described": f"{who}{line.label}, {currency_of(tournament).show(line.amount)}",
        "back": back,
    }
    return render(request, "money/reverse.html", context)
