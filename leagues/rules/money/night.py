"""What there is to collect on one league night, team by team."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from leagues.rules.facts import RegistrationFacts
from leagues.rules.money.books import Account, Books
from leagues.rules.money.facts import CASH_SIGNS, PAYMENT, REFUND, Line, standing_lines
from leagues.rules.money.projection import fees_to_come
from leagues.rules.money.workings import why_owed
from leagues.rules.playoffs.places import is_decided

OTHERS = 0
"""Stands for a team's number, for those who are on none."""


class Due(NamedTuple):
    """One bowler's night. `balance` is as its `payments` left it, and `since` is paid after it.

    `set_off` is a debt that the final payout was net of, and so is not collected again.
    """

    bowler: RegistrationFacts
    tonight: int
    why: str
    payments: Sequence[Line]
    balance: int
    since: int
    set_off: int
    to_come: int

    @property
    def paid(self) -> int:
        return sum(line.amount for line in self.payments)

    @property
    def owes(self) -> int:
        return max(-self.balance - self.since - self.set_off, 0)

    @property
    def ahead(self) -> int:
        return max(self.balance, 0)

    @property
    def earlier(self) -> int:
        """What they owed before the night. Below zero, they had paid ahead."""
        return self.paid - self.balance - self.tonight

    @property
    def rest_of_season(self) -> int:
        return max(self.to_come - self.balance - self.since - self.set_off, 0)


class Envelope(NamedTuple):
    number: int
    name: str
    dues: Sequence[Due]

    @property
    def owes(self) -> int:
        return sum(due.owes for due in self.dues)

    @property
    def paid(self) -> int:
        return sum(due.paid for due in self.dues)

    @property
    def title(self) -> str:
        return f"{self.number} · {self.name}" if self.number != OTHERS else self.name


def envelopes(books: Books) -> list[Envelope]:
    """For the week that the books run through. Whoever owes for a team that night is listed with it."""
    members = {team: dict.fromkeys(roster) for team, roster in books.season.rosters.items()}
    for fee in books.fees:
        if fee.week == books.week:
            members[fee.team][fee.player] = None
    to_come: Counter[int] = Counter()
    for fee in fees_to_come(books):
        to_come[fee.player] += fee.amount
    decided = is_decided(books.season)
    dues = {
        player: _due(books, account, to_come[player], decided=decided)
        for player, account in books.accounts.items()
    }
    found = [
        Envelope(team.number, team.name, [dues[player] for player in members[team.id]])
        for team in books.season.facts.teams
    ]
    listed = {player for own in members.values() for player in own}
    others = [due for player, due in dues.items() if player not in listed]
    others.sort(key=lambda due: (not due.tonight, due.bowler.name.casefold()))
    return [each for each in (*found, Envelope(OTHERS, "Substitutes", others)) if each.dues]


def cash_lines(books: Books) -> list[Line]:
    """The night's payments and refunds, less any that were reversed."""
    date = books.season.weeks[books.week].date
    lines = standing_lines(books.money.ledger)
    return [line for line in lines if line.date == date and line.kind in (PAYMENT, REFUND)]


def cash_to_count(books: Books) -> int:
    return sum(CASH_SIGNS[line.kind] * line.amount for line in cash_lines(books))


def _due(books: Books, account: Account, to_come: int, *, decided: bool) -> Due:
    date = books.season.weeks[books.week].date
    fees = [fee for fee in account.fees if fee.week == books.week]
    unusual = [
        fee for fee in fees if fee.is_absent or not fee.is_regular or fee.filled_by not in (None, fee.player)
    ]
    later = Account(account.bowler, lines=[line for line in account.lines if line.date > date])
    return Due(
        account.bowler,
        tonight=sum(fee.amount for fee in fees),
        why=". ".join(why_owed(books, fee) for fee in unusual),
        payments=[
            line for line in standing_lines(account.lines) if (line.date, line.kind) == (date, PAYMENT)
        ],
        balance=account.balance - later.balance,
        since=max(later.balance, 0),
        set_off=account.owes if account.paid_out and decided else 0,
        to_come=to_come,
    )
