"""Pay the prizes out, and settle with the centre and the secretary."""

from collections.abc import Sequence
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from leagues.core.queries.books import books_of
from leagues.models import Season
from leagues.money.forms.ledger import tap_value
from leagues.money.services.ledger import Item
from leagues.money.views.authorising import keeper_of_books
from leagues.money.views.taps import record_tap, undo_tap
from leagues.rules.money import facts, workings
from leagues.rules.money.books import Account, Books
from leagues.rules.money.facts import Line, standing_lines

_KINDS = (*facts.OF_PRIZES, facts.PAYMENT, facts.LINEAGE_PAID, facts.SECRETARY_PAID)


class Payee(NamedTuple):
    account: Account
    prize: int
    due: int
    payouts: Sequence[Line]

    @property
    def owes(self) -> int:
        return max(-self.due, 0)

    @property
    def settling(self) -> Item:
        """What their button records. An overpaid prize comes back before any debt is paid."""
        if self.due >= 0:
            return Item(facts.PAYOUT, self.due)
        if self.account.paid_out > 0:
            return Item(facts.PAYOUT_RETURNED, min(self.owes, self.account.paid_out))
        return Item(facts.PAYMENT, self.owes)


class Group(NamedTuple):
    title: str
    working: workings.Working | None
    payees: Sequence[Payee]

    @property
    def to_pay(self) -> int:
        return sum(max(each.due, 0) for each in self.payees)

    @property
    def owes(self) -> int:
        return sum(each.owes for each in self.payees)

    @property
    def everyone(self) -> str:
        return tap_value({each.account.bowler.player: each.due for each in self.payees})


@keeper_of_books
def payout(request: HttpRequest, season: Season) -> HttpResponse:
    if request.method == "POST":
        if (kind := request.POST.get("action", "")) in _KINDS:
            record_tap(request, season, kind, season.league.today())
        else:
            undo_tap(request, season, "Undone while paying out")
        return redirect(request.path)
    books = books_of(season)
    groups = _groups(books)
    context = {
        "season": season,
        "page": "payout",
        "books": books,
        "groups": groups,
        "mispaid": [each for group in groups for each in group.payees if each.payouts and each.due],
        "workings": [workings.sharing_working(books), workings.settlement_working(books)],
        "passed_on": [
            ("The centre", facts.LINEAGE_PAID, books.owed_to_centre),
            ("The secretary", facts.SECRETARY_PAID, books.owed_to_secretary),
        ],
    }
    return render(request, "money/payout.html", context)


def _groups(books: Books) -> list[Group]:
    def payee(player: int) -> Payee:
        account = books.accounts[player]
        payouts = [line for line in standing_lines(account.lines) if line.kind in facts.OF_PRIZES]
        return Payee(account, books.prizes[player], books.due(player), payouts)

    groups = []
    for team, players in books.payees():
        working = workings.team_working(books, team) if team else None
        groups.append(Group(working.title if working else "Substitutes", working, list(map(payee, players))))
    return groups
