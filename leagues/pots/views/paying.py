"""At the cash box: the pay list, and one bowler's own money."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from leagues.core.queries.access import own_players, runs_pots
from leagues.core.queries.books import read_ledger
from leagues.core.queries.pot_money import books_by_week
from leagues.core.queries.pots import night_of_pots, pot_currency
from leagues.core.queries.replays import season_result
from leagues.models import Season
from leagues.models.money import SIDE_ACTION
from leagues.money.forms.ledger import ReversalForm, tap_value
from leagues.money.views.ledger import listed_lines
from leagues.money.views.taps import UNREADABLE
from leagues.pots.forms.paying import PAY, TAKE, AmountForm, TapForm, UndoForm
from leagues.pots.rules.entrants import entrants_of
from leagues.pots.rules.pay_list import PayList
from leagues.pots.rules.waiting import night_waits
from leagues.pots.services import paying as service
from leagues.pots.views.authorising import runner_of_pots
from leagues.pots.views.live import asked_number
from leagues.rules.money.facts import OF_THE_HOUSE, standing_lines
from leagues.rules.pots import workings
from leagues.rules.searching import SEARCH_LENGTH
from leagues.web.authorising import get_season
from leagues.web.devices import device_of
from leagues.web.guards import actor_of
from leagues.web.submissions import posted, refusal_as_message, refusal_on

BOWLERS_ON_A_PAGE = 30


def pay_list_of(season: Season, week: int) -> PayList:
    return PayList(season_result(season), week, books_by_week(season), pot_currency(season))


@runner_of_pots
def paying(request: HttpRequest, season: Season, week: int) -> HttpResponse:
    currency, action = pot_currency(season), request.POST.get("action", "")
    form = AmountForm(posted(request) if action in (TAKE, PAY, *OF_THE_HOUSE) else None, currency)
    if form.is_valid():
        with refusal_on(request, form):
            _record_amount(request, season, week, action, form)
            return redirect(request.get_full_path())
    elif request.method == "POST" and not form.is_bound:
        with refusal_as_message(request):
            _record_tap(request, season, week, action)
        return redirect(request.get_full_path())
    night = pay_list_of(season, week)
    books, standing = night.books, standing_lines(night.books.lines)
    typed_for = (form.cleaned_data.get("player") or "house") if form.is_bound else None
    unpaid_fees = {player: account.unpaid_fees for player, account in books.accounts.items()}
    pots = night_of_pots(season, week)
    context = _listed(request, night) | {
        "season": season,
        "page": "pay",
        "week": night.week,
        "is_selling": any(pot.facts.is_selling for pot in pots.pots if pot.stakes),
        "waits": night_waits(pots.pots, entrants_of(pots)),
        "night": night,
        "books": books,
        "currency": currency,
        "has_earlier": week - 1 in night.season.weeks,
        "has_later": week + 1 in night.season.weeks,
        "unpaid_fees": sum(unpaid_fees.values()),
        "unmarked": sum(map(bool, unpaid_fees.values())),
        "everyone": tap_value(unpaid_fees),
        "everyones_lines": [line.number for line in standing if line.note == service.EVERYONES_FEES],
        "house_lines": [line for line in standing if line.kind in OF_THE_HOUSE],
        "house_amount": currency.plain(abs(books.house_left)),
        "can_pass_on": service.can_pass_on(season),
        "form": form,
        "typed_for": typed_for,
    }
    with timezone.override(season.league.time_zone):
        return render(request, "pots/pay.html", context)


def _listed(request: HttpRequest, night: PayList) -> dict[str, Any]:
    """One page of the bowlers who were asked for, with their lines of the ledger and the house's."""
    typed, chosen = request.GET.get("q", "")[:SEARCH_LENGTH], asked_number(request, "bowler")
    found = [each for each in night.found(typed) if chosen in (None, each.player)]
    page = Paginator(found, BOWLERS_ON_A_PAGE).get_page(asked_number(request, "page"))
    players, lines = {None, *(each.player for each in page)}, night.books.lines
    is_whole = len(page) == len(night.payees)
    shown = [line for line in reversed(lines) if is_whole or line.player in players]
    return {
        "typed": typed,
        "is_found": bool(typed or chosen),
        "is_whole": is_whole,
        "listed": page,
        "payees": [(each, night.working_of(each)) for each in page],
        "rows": listed_lines(shown, lines, night.season.registrations),
    }


def _record_amount(request: HttpRequest, season: Season, week: int, action: str, form: AmountForm) -> None:
    amount, shown, actor = form.cleaned_data["amount"], form.cleaned_data["was"], actor_of(request)
    if action in OF_THE_HOUSE:
        service.move_house_part(
            season=season, week=week, kind=action, amount=amount, shown=shown, actor=actor
        )
    else:
        player, is_taken = form.cleaned_data["player"], action == TAKE
        service.settle_part(
            season=season,
            week=week,
            player=player,
            amount=amount,
            is_taken=is_taken,
            shown=shown,
            actor=actor,
        )


def _record_tap(request: HttpRequest, season: Season, week: int, action: str) -> None:
    """The page shows the outcome, so only a refusal is told."""
    tap, undo, actor = TapForm(request.POST), UndoForm(request.POST), actor_of(request)
    if undo.is_valid():
        numbers = undo.cleaned_data["undo"]
        service.reverse(season=season, week=week, numbers=numbers, reason="Undone while paying", actor=actor)
    elif tap.is_valid():
        record = service.take_fees if action == "fees" else service.settle
        record(season=season, week=week, shown=tap.cleaned_data["tapped"], actor=actor)
    else:
        messages.error(request, UNREADABLE)


@runner_of_pots
def reverse_line(request: HttpRequest, season: Season, number: int) -> HttpResponse:
    line = next((each for each in read_ledger(season, SIDE_ACTION) if each.number == number), None)
    if line is None or line.week is None:
        raise Http404
    form, back = ReversalForm(posted(request)), reverse("pot_pay", args=[season.slug, line.week])
    if form.is_valid():
        with refusal_on(request, form):
            why, actor = form.cleaned_data["why"], actor_of(request)
            service.reverse(season=season, week=line.week, numbers=[number], reason=why, actor=actor)
            messages.success(request, f"Line {number} is reversed.")
            return redirect(back)
    result = season_result(season)
    who = f"{result.registrations[line.player].name}: " if line.player else ""
    context = {
        "base": "pots/base.html",
        "season": season,
        "page": "pay",
        "week": result.weeks[line.week],
        "form": form,
        "line": line,
        "described": f"{who}{line.label}, {pot_currency(season).show(line.amount)}",
        "back": back,
    }
    return render(request, "money/reverse.html", context)


@never_cache
@require_safe
def own_money(request: HttpRequest, slug: str, player: int) -> HttpResponse:
    season = get_season(request, slug)
    is_runner = runs_pots(request.user, season.league)
    own = own_players(request.user, device_of(request), season.league)
    if not (is_runner or player in own.values_list("pk", flat=True)):
        raise PermissionDenied(
            "This is for its bowler’s own account or link, and those who run the side action."
        )
    result = season_result(season)
    if not season.pot_currency or player not in result.registrations:
        raise Http404
    names = result.bowler_names
    currency = pot_currency(season)
    accounts = {week: books.account(player) for week, books in reversed(books_by_week(season).items())}
    context = {
        "season": season,
        "name": names[player],
        "currency": currency,
        "is_runner": is_runner,
        "nights": [
            (result.weeks[week], account, workings.bowler_working(account, f"Week {week}", names, currency))
            for week, account in accounts.items()
            if account.stakes or account.cash_lines
        ],
        "fees": sum(account.fees - account.refunds for account in accounts.values()),
        "winnings": sum(account.winnings for account in accounts.values()),
        "due": sum(account.due for account in accounts.values()),
    }
    return render(request, "pots/own_money.html", context)
