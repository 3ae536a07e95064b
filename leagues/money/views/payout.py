"""Pay the prizes out, and settle with the centre and the secretary."""

from collections.abc import Sequence
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from leagues.core.queries.books import books_of
from leagues.models import Season
from leagues.money.forms.ledger import tap_value
from leagues.money.views.authorising import keeper_of_books
from leagues.money.views.taps import record_tap, undo_tap, write_off_tap
from leagues.rules.money import facts, workings
from leagues.rules.money.accounts import Account
from leagues.rules.money.books import Books
from leagues.rules.money.facts import MoneyLine

_KINDS = (*facts.OF_PRIZES, facts.PAYMENT, facts.LINEAGE_PAID, facts.SECRETARY_PAID)


class Payee(NamedTuple):
    """`taking` is the kind of line that takes what they owe. Until prizes are final, `to_pay` is a guess."""

    account: Account
    prize: int
    to_pay: int
    owes: int
    taking: str
    lines: Sequence[MoneyLine]


class Group(NamedTuple):
    title: str
    working: workings.Working | None
    payees: Sequence[Payee]

    @property
    def to_pay(self) -> int:
        return sum(each.to_pay for each in self.payees)

    @property
    def owes(self) -> int:
        return sum(each.owes for each in self.payees)

    @property
    def everyone(self) -> str:
        return tap_value({each.account.bowler.player: each.to_pay for each in self.payees})


@keeper_of_books
def payout(request: HttpRequest, season: Season) -> HttpResponse:
    if request.method == "POST":
        if (kind := request.POST.get("action", "")) in _KINDS:
            record_tap(request, season, kind, season.league.today())
        elif kind == facts.WRITE_OFF:
            write_off_tap(request, season)
        else:
            undo_tap(request, season, "Undone while paying out")
        return redirect(request.path)
    books = books_of(season)
    context = {
        "season": season,
        "page": "payout",
        "books": books,
        "groups": _groups(books),
        "mispaid": workings.mispaid_workings(books),
        "workings": [
            workings.sharing_working(books),
            workings.settlement_working(books),
            *workings.unwon_workings(books),
        ],
        "passed_on": [
            ("The centre", facts.LINEAGE_PAID, books.owed_to_centre),
            ("The secretary", facts.SECRETARY_PAID, books.owed_to_secretary),
        ],
    }
    return render(request, "money/payout.html", context)


def _groups(books: Books) -> list[Group]:
    def payee(player: int) -> Payee:
        account, owes = books.accounts[player], books.owing(player).amount
        taking = facts.PAYOUT_RETURNED if books.is_final and owes <= account.paid_out else facts.PAYMENT
        lines = account.standing(*facts.OF_PRIZES, facts.WRITE_OFF)
        return Payee(account, books.prizes[player], max(books.due(player), 0), owes, taking, lines)

    groups = []
    for team, players in books.payees():
        working = workings.team_working(books, team) if team else None
        groups.append(Group(working.title if working else "Substitutes", working, list(map(payee, players))))
    return groups
