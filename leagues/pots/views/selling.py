"""The selling screen. With `?bowler=ID` it has that bowler's entries in place of the list."""

from collections.abc import Mapping
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from leagues.core.queries.pots import night_of_pots, pot_currency
from leagues.core.queries.replays import season_result
from leagues.errors import Code, Refused
from leagues.models import Season
from leagues.pots.forms.selling import DealForm, PaidForm, SaleForm, TapForm
from leagues.pots.services.dealing import close_sales, deal_again, reopen_sales
from leagues.pots.services.hosts import Host
from leagues.pots.services.league_night import LeagueNight
from leagues.pots.services.paying import settle
from leagues.pots.services.selling import sell
from leagues.pots.views.authorising import runner_of_pots
from leagues.pots.views.counter import Counter
from leagues.pots.views.pages import Pages, night_pages
from leagues.rules.pots.accounts import PotBooks
from leagues.rules.searching import SEARCH_LENGTH
from leagues.rules.season.calendar import tonights_week
from leagues.rules.wording.phrases import listed
from leagues.web.guards import actor_of
from leagues.web.submissions import posted, refusal_as_message

_REFUNDS_TOLD = 12


@runner_of_pots
def selling(request: HttpRequest, season: Season, week: int) -> HttpResponse:
    result = season_result(season)
    if week not in result.weeks:
        raise Http404
    if posted(request, "paid"):
        with refusal_as_message(request):
            return redirect(_settle(request, season, week))
        return redirect(_page_of_bowler(request))
    night, today, tonight = result.weeks[week], result.facts.today, tonights_week(result)
    context = {
        "week": night,
        "has_earlier": week - 1 in result.weeks,
        "has_later": week + 1 in result.weeks,
        "is_another_day": today not in (night.date, *(match.facts.date for match in night.matches)),
        "is_past": night.date < today,
        "tonight": tonight if result.weeks[tonight].date == today else None,
    }
    return selling_page(request, LeagueNight(season, week), night_pages(season, week), context)


def selling_page(request: HttpRequest, host: Host, pages: Pages, more: Mapping[str, Any]) -> HttpResponse:
    if request.method == "POST":
        with refusal_as_message(request):
            act = _ACTIONS.get(request.POST.get("action", ""), _sell)
            return redirect(act(request, host, pages))
        return redirect(_page_of_bowler(request))
    counter = Counter(host, takes_money=pages.takes_money)
    typed, chosen = request.GET.get("q", "")[:SEARCH_LENGTH], request.GET.get("bowler")
    customer = next((each for player, each in counter.customers.items() if str(player) == chosen), None)
    context = {
        "page": "sell",
        "host": host,
        "counter": counter,
        "customer": customer,
        "typed": typed,
        "groups": [] if customer else counter.groups(typed, request.GET.get("all", "")),
    }
    return pages.render(request, "pots/sell.html", {**context, **more})


def _sell(request: HttpRequest, host: Host, pages: Pages) -> str:
    player = _read(form := SaleForm(request.POST))["player"]
    wanted, shown = form.counts("wanted"), form.counts("shown")
    sell(host, player=player, wanted=wanted, shown=shown, actor=actor_of(request))
    return _page_of_bowler(request)


def _settle(request: HttpRequest, season: Season, week: int) -> str:
    sent = _read(PaidForm(request.POST))
    player, due, night = sent["player"], sent["was"], night_of_pots(season, week)
    if player not in night.season.registrations:
        raise Refused(Code.GONE, "That bowler is not in this season. Nothing was recorded.")
    settle(season=season, week=week, shown={player: due}, actor=actor_of(request))
    amount = pot_currency(season).show(abs(due))
    messages.success(request, f"{night.name(player)} {'was handed' if due > 0 else 'paid'} {amount}.")
    return request.path


def _close(request: HttpRequest, host: Host, pages: Pages) -> str:
    close_sales(host, actor=actor_of(request))
    host = host.anew()
    # It is shown on a page that anyone may read, so it counts entries and has no amounts.
    refunded = {
        player: count
        for player, account in PotBooks(host.pots, ()).accounts.items()
        if (count := sum(stake.refunded for _, stake in account.stakes))
    }
    names = sorted(f"{host.name(player)} ({count})" for player, count in refunded.items())
    if more := names[_REFUNDS_TOLD:]:
        names[_REFUNDS_TOLD:] = [f"{len(more)} more"]
    refunds = f"Refunded, as the draw had no room for them: {listed(names)}."
    messages.success(request, f"Sales are closed. {refunds if names else 'There is nothing to refund.'}")
    return pages.results


def _reopen(request: HttpRequest, host: Host, pages: Pages) -> str:
    reopen_sales(host, actor=actor_of(request))
    messages.success(request, "Sales are open again. Close them before the first ball.")
    return request.path


def _deal(request: HttpRequest, host: Host, pages: Pages) -> str:
    sent = _read(DealForm(request.POST))
    deal_again(host, key=sent["pot"], times_dealt=sent["was"], actor=actor_of(request))
    messages.success(request, "It is drawn again. The refunds may have changed too.")
    return pages.results


_ACTIONS = {"close": _close, "reopen": _reopen, "deal": _deal}


def _read(form: TapForm) -> dict[str, Any]:
    if not form.is_valid():
        raise Refused(Code.INVALID, form.fault)
    return form.cleaned_data


def _page_of_bowler(request: HttpRequest) -> str:
    player = request.POST.get("player", "")
    return request.path + (
        f"?bowler={player}" if player.isascii() and player.isdecimal() and len(player) < 20 else ""
    )
