"""The desk: find a bowler, sell them side action, take their fees and check them in."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from leagues.models import Tournament
from leagues.money.forms.ledger import tap_value
from leagues.money.views.taps import UNREADABLE
from leagues.pots.forms.paying import AmountForm, TapForm, UndoForm
from leagues.pots.views.live import asked_number
from leagues.pots.views.paying import BOWLERS_ON_A_PAGE
from leagues.rules.searching import SEARCH_LENGTH
from leagues.tournaments.forms.money import BowlerForm
from leagues.tournaments.forms.side_action import SideActionForm
from leagues.tournaments.queries.books import books_of, checked_in
from leagues.tournaments.queries.results import currency_of, result_of
from leagues.tournaments.rules import desk
from leagues.tournaments.rules.books import Account, TournamentBooks
from leagues.tournaments.rules.workings import account_working
from leagues.tournaments.services import paying
from leagues.tournaments.views.authorising import director_of
from leagues.tournaments.views.payout import Handover, undo
from leagues.web.guards import actor_of
from leagues.web.submissions import posted, refusal_as_message, refusal_on


@director_of
def check_in(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    currency, chosen = currency_of(tournament), asked_number(request, "bowler")
    if chosen is not None and chosen not in result_of(tournament).facts.bowlers:
        raise Http404
    sent = request.POST if chosen and "selling" in request.POST else None
    side_action = SideActionForm(sent, tournament, chosen) if chosen else None
    part = AmountForm(posted(request, "part"), currency)
    if request.method == "POST" and (response := _act(request, tournament, side_action, part)):
        return response
    books, present = books_of(tournament), checked_in(tournament)
    turnouts = desk.turnouts(books.result.facts, present)
    turnout = turnouts.get(request.GET.get("squad", ""), turnouts[""])
    context = {"tournament": tournament, "tab": "check-in", "currency": currency, "present": present}
    context |= {"turnout": turnout, "turnouts": turnouts.values()}
    if chosen is None or chosen not in books.accounts:
        return render(request, "tournaments/check_in.html", context | _listed(request, books, turnout))
    account = books.accounts[chosen]
    context |= _about(books, account) | {
        "side_action": side_action,
        "form": part,
        "working": account_working(books, account, currency),
        "teams": [
            (
                each,
                tap_value(dict(each.amounts)),
                [(books.names[who], fee) for who, fee in each.amounts.items()],
            )
            for each in desk.team_payments(books, account)
        ],
    }
    return render(request, "tournaments/check_in_bowler.html", context)


def _listed(request: HttpRequest, books: TournamentBooks, turnout: desk.Turnout) -> dict[str, Any]:
    """A search looks beyond the squad, so that nobody who is entered is sent away."""
    typed, done = request.GET.get("q", "")[:SEARCH_LENGTH], asked_number(request, "done")
    among = (each for each in books.by_name if typed.strip() or each.bowler.player in turnout.players)
    page = Paginator(desk.found(among, typed), BOWLERS_ON_A_PAGE).get_page(asked_number(request, "page"))
    return {
        "typed": typed,
        "listed": page,
        "rows": [(each, _places(each)) for each in page],
        "done": _about(books, books.accounts[done]) if done and done in books.accounts else None,
    }


def _about(books: TournamentBooks, account: Account) -> dict[str, Any]:
    last = Handover(books.last_handover(account.bowler.player))
    return {"account": account, "places": _places(account), "last": last}


def _places(account: Account) -> list[tuple[str, str, str]]:
    """Each entry's event, team, and squad and lane."""
    return [(it.fund.event_name, it.entry.name if it.entry else "", desk.where(it)) for it in account.entered]


def _act(
    request: HttpRequest, tournament: Tournament, side_action: SideActionForm | None, part: AmountForm
) -> HttpResponse | None:
    """Gives nothing if a form has errors to show."""
    here, button = redirect(request.get_full_path()), BowlerForm(request.POST)
    if side_action and side_action.is_bound:
        if not side_action.is_valid():
            return None
        if side_action.has_changes or request.POST.get("action") == "sell":
            with refusal_on(request, side_action):
                side_action.sell(actor_of(request))
                if request.POST.get("action") != "sell":
                    messages.warning(
                        request, "The side action is saved, so check the new total, and tap again."
                    )
                return here
            return None
    if part.is_bound and not part.is_valid():
        return None
    with refusal_as_message(request):
        if (undone := UndoForm(request.POST)).is_valid():
            undo(request, tournament, undone)
        elif not (button.is_valid() and _record(request, tournament, button, part)):
            messages.error(request, UNREADABLE)
        elif request.POST.get("action") != "out":
            kept = {"squad": request.GET.get("squad"), "done": button.cleaned_data["player"]}
            return redirect(
                f"{request.path}?{urlencode({name: each for name, each in kept.items() if each})}"
            )
    return here


def _record(request: HttpRequest, tournament: Tournament, button: BowlerForm, part: AmountForm) -> bool:
    """Gives whether the button could be read."""
    player, owed = button.cleaned_data["player"], button.cleaned_data["was"]
    action, actor, team = request.POST.get("action"), actor_of(request), TapForm(request.POST)
    if action in ("in", "out"):
        paying.check_in(tournament=tournament, player=player, is_in=action == "in", actor=actor)
        return True
    if action == "team" and team.is_valid():
        amounts = team.cleaned_data["tapped"]
    elif action in ("take", "part"):
        amounts = {player: part.cleaned_data["amount"] if part.is_bound else owed}
    else:
        return False
    arriving = [player, *amounts] if "all_here" in request.POST else [player]
    paying.take_fees(
        tournament=tournament, amounts=amounts, shown=owed, payer=player, arriving=arriving, actor=actor
    )
    return True
