"""At the cash box: the payout, and one bowler's own money."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from leagues.core.queries.access import directs, own_entrant
from leagues.models import Tournament
from leagues.money.forms.ledger import tap_value
from leagues.money.views.taps import UNREADABLE
from leagues.pots.forms.paying import AmountForm, TapForm, UndoForm
from leagues.pots.services.paying import EVERYONES_FEES
from leagues.pots.views.live import asked_number
from leagues.pots.views.paying import BOWLERS_ON_A_PAGE
from leagues.rules.money.facts import WRITE_OFF, MoneyLine
from leagues.rules.searching import SEARCH_LENGTH
from leagues.tournaments.forms.money import BowlerForm
from leagues.tournaments.queries.books import books_of, juniors_in
from leagues.tournaments.queries.results import currency_of
from leagues.tournaments.rules.books import TournamentBooks
from leagues.tournaments.rules.desk import PAYOUT_LISTINGS, found
from leagues.tournaments.rules.workings import account_working
from leagues.tournaments.services import paying
from leagues.tournaments.views.authorising import director_of, get_tournament
from leagues.web.guards import actor_of
from leagues.web.submissions import posted, refusal_as_message, refusal_on


class Handover(NamedTuple):
    """Lines that one button undoes."""

    lines: Sequence[MoneyLine]

    @property
    def cash(self) -> int:
        return sum(line.cash for line in self.lines)

    @property
    def numbers(self) -> str:
        return " ".join(str(line.number) for line in self.lines)


def undo(request: HttpRequest, tournament: Tournament, form: UndoForm) -> None:
    numbers = form.cleaned_data["undo"]
    paying.reverse(
        tournament=tournament, numbers=numbers, reason="Undone at the desk", actor=actor_of(request)
    )


@director_of
def payout(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    currency, action = currency_of(tournament), request.POST.get("action", "")
    form = AmountForm(posted(request) if action in (paying.TAKE, paying.PAY, WRITE_OFF) else None, currency)
    if form.is_valid():
        with refusal_on(request, form):
            player, amount, shown = (form.cleaned_data[name] for name in ("player", "amount", "was"))
            paying.settle_part(
                tournament=tournament,
                player=player,
                way=action,
                amount=amount,
                shown=shown,
                actor=actor_of(request),
            )
            return redirect(request.get_full_path())
    elif request.method == "POST" and not form.is_bound:
        with refusal_as_message(request):
            _record_tap(request, tournament, action)
        return redirect(request.get_full_path())
    books = books_of(tournament)
    unpaid = {player: fees for player, account in books.accounts.items() if (fees := account.unpaid_fees)}
    context = _listed(request, tournament, books) | {
        "tournament": tournament,
        "page": "payout",
        "books": books,
        "currency": currency,
        "juniors": juniors_in(tournament),
        "unmarked": len(unpaid),
        "unpaid_fees": sum(unpaid.values()),
        "everyone": tap_value(unpaid),
        "everyones": Handover([line for line in books.standing if line.note == EVERYONES_FEES]),
        "form": form,
        "typed_for": form.cleaned_data.get("player") if form.is_bound else None,
    }
    return render(request, "tournaments/payout.html", context)


def _listed(request: HttpRequest, tournament: Tournament, books: TournamentBooks) -> dict[str, Any]:
    """One page of the bowlers who were asked for. A search is of everyone."""
    typed, currency = request.GET.get("q", "")[:SEARCH_LENGTH], currency_of(tournament)
    lists = {key: list(filter(each.has, books.by_name)) for key, each in PAYOUT_LISTINGS.items()}
    chosen = asked if (asked := request.GET.get("show", "")) in lists else ""
    accounts = found(books.by_name, typed) if typed.strip() else lists[chosen]
    page = Paginator(accounts, BOWLERS_ON_A_PAGE).get_page(asked_number(request, "page"))
    return {
        "typed": typed,
        "chosen": chosen,
        "listings": [
            (key, PAYOUT_LISTINGS[key].label, len(own)) for key, own in lists.items() if own or key == chosen
        ],
        "mispaid": len(lists["mispaid"]),
        "listed": page,
        "payees": [
            (each, account_working(books, each, currency), Handover(books.last_handover(each.bowler.player)))
            for each in page
        ],
    }


def _record_tap(request: HttpRequest, tournament: Tournament, action: str) -> None:
    """The page shows the outcome, so only a refusal is told."""
    undone, everyone, button = UndoForm(request.POST), TapForm(request.POST), BowlerForm(request.POST)
    actor = actor_of(request)
    if undone.is_valid():
        undo(request, tournament, undone)
    elif action == "fees" and everyone.is_valid():
        amounts = everyone.cleaned_data["tapped"]
        paying.take_fees(tournament=tournament, amounts=amounts, shown=sum(amounts.values()), actor=actor)
    elif action in ("settle", "paid") and button.is_valid():
        player, due, fees = (button.cleaned_data[name] or 0 for name in ("player", "was", "unpaid"))
        if action == "paid":
            paying.take_fees(
                tournament=tournament, amounts={player: fees}, shown=fees, payer=player, actor=actor
            )
        else:
            paying.settle(tournament=tournament, player=player, shown=due, keeping_back=fees, actor=actor)
    else:
        messages.error(request, UNREADABLE)


@never_cache
@require_safe
def own_money(request: HttpRequest, slug: str, player: int) -> HttpResponse:
    tournament = get_tournament(request, slug)
    is_director = directs(request.user, tournament)
    if not (is_director or player == own_entrant(request.user, tournament)):
        raise PermissionDenied("This is for its bowler’s own account, and the tournament’s directors.")
    books, currency = books_of(tournament), currency_of(tournament)
    if player not in books.accounts:
        raise Http404
    account = books.accounts[player]
    context = {"tournament": tournament, "tab": "money", "currency": currency, "account": account}
    context |= {"working": account_working(books, account, currency)}
    return render(request, "tournaments/own_money.html", context)
