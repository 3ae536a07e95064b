"""What there is to collect on one league night, team by team."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from leagues.rules.facts import RegistrationFacts
from leagues.rules.money.accounts import Owing, by_week
from leagues.rules.money.books import Books
from leagues.rules.money.facts import PAYMENT, REFUND, MoneyLine, standing_lines, taken_in
from leagues.rules.money.fees import Fee, is_put_off
from leagues.rules.money.projection import fees_to_come
from leagues.rules.money.workings import WorkingRow, lineage_row, why_owed

OTHERS = 0
"""Stands for a team's number, for those who are on none."""


class Due(NamedTuple):
    """One bowler's night. `put_off` is its own fee, where that is postponed and unpaid."""

    bowler: RegistrationFacts
    owing: Owing
    tonight: int
    put_off: int
    why: str
    payments: Sequence[MoneyLine]
    rest_of_season: int

    @property
    def paid(self) -> int:
        return sum(line.amount for line in self.payments)

    @property
    def owes(self) -> int:
        return self.owing.amount

    @property
    def ahead(self) -> int:
        return 0 if self.owing.prize else max(self.owing.balance, 0)

    @property
    def set_off(self) -> int:
        """The part of a debt that their prize meets."""
        return max(min(self.owing.prize, -self.owing.balance), 0)

    @property
    def other(self) -> int:
        """What they owe apart from this night. Below zero, they have paid ahead."""
        return self.paid - self.tonight - self.owing.balance - self.owing.postponed

    @property
    def with_put_off(self) -> int:
        return self.owes + self.put_off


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
    def postponed(self) -> int:
        return sum(due.owing.postponed for due in self.dues)

    @property
    def title(self) -> str:
        return f"{self.number} · {self.name}" if self.number != OTHERS else self.name


class Night:
    """It asks each bowler for what is due from them, and for its own fee if that is not due yet."""

    def __init__(self, books: Books, week: int) -> None:
        self.week = books.season.weeks[week]
        self._is_to_come = week > books.week and not books.is_final
        self.books = books.through(week) if self._is_to_come else books

    @cached_property
    def envelopes(self) -> list[Envelope]:
        """Whoever owes for a team that night is listed with it."""
        season = self.books.season
        members = {team: dict.fromkeys(roster) for team, roster in season.rosters.items()}
        for fee in self._fees:
            members[fee.team][fee.player] = None
        to_come = defaultdict(list)
        for fee in fees_to_come(self.books):
            to_come[fee.player].append(fee)
        dues = {player: self._due(player, to_come[player]) for player in self.books.accounts}
        found = [
            Envelope(team.number, team.name, [dues[player] for player in members[team.id]])
            for team in season.facts.teams
        ]
        listed = {player for own in members.values() for player in own}
        others = [due for player, due in dues.items() if player not in listed]
        others.sort(key=lambda due: (not due.tonight, due.bowler.name.casefold()))
        return [each for each in (*found, Envelope(OTHERS, "Substitutes", others)) if each.dues]

    @property
    def still_to_collect(self) -> int:
        return sum({due.bowler.player: due.owes for each in self.envelopes for due in each.dues}.values())

    @cached_property
    def cash_lines(self) -> list[MoneyLine]:
        """The night's payments and refunds, less any that were reversed."""
        lines = standing_lines(self.books.money.ledger)
        return [line for line in lines if line.week == self.week.number and line.kind in (PAYMENT, REFUND)]

    @property
    def cash(self) -> int:
        return sum(line.cash for line in self.cash_lines)

    @property
    def lineage(self) -> WorkingRow:
        return lineage_row(self.books, [fee for fee in self._fees if not fee.is_postponed])

    @cached_property
    def books_then(self) -> Books:
        return self.books.as_of(min(self.week.number, self.books.week))

    @property
    def for_the_centre(self) -> int:
        """What was owed to it that night, and has not been paid since."""
        return max(min(self.books_then.owed_to_centre, self.books.owed_to_centre), 0)

    @property
    def other_postponed_weeks(self) -> list[int]:
        return sorted({fee.week for fee in self.books.fees if fee.is_postponed} - {self.week.number})

    @cached_property
    def is_make_up(self) -> bool:
        """Whether its postponed matches are collected for: their date has come, or the league has gone on."""
        books, number = self.books, self.week.number
        dates = [match.facts.date for match in self.week.matches if is_put_off(self.week, match)]
        has_come = any(date and date <= books.season.facts.today for date in dates)
        has_gone_on = books.week > number or any((line.week or 0) > number for line in books.money.ledger)
        return bool(dates) and (has_come or has_gone_on)

    @cached_property
    def _fees(self) -> list[Fee]:
        return [fee for fee in self.books.fees if fee.week == self.week.number]

    def _due(self, player: int, to_come: Sequence[Fee]) -> Due:
        books, account, number = self.books, self.books.accounts[player], self.week.number
        fees = [fee for fee in account.fees if fee.week == number]
        owing = whole = books.owing(player)
        with_own = books.owing(player, making_up=number)
        if self.is_make_up:
            owing = with_own
        if self._is_to_come or (self.is_make_up and any(fee.is_postponed for fee in fees)):
            # What was taken for a later night must not pay for this one.
            ahead = (min(taken_in(account.lines, week), fee) for week, fee in by_week(to_come).items())
            owing = owing._replace(balance=owing.balance - sum(ahead))
        put_off = owing.postponed - with_own.postponed
        unusual = [
            fee
            for fee in fees
            if fee.is_absent or not fee.is_regular or fee.filled_by not in (None, fee.player)
        ]
        return Due(
            account.bowler,
            owing,
            tonight=sum(fee.amount for fee in fees) - put_off,
            put_off=put_off,
            why=". ".join(why_owed(books, fee) for fee in unusual),
            payments=[line for line in account.standing(PAYMENT) if line.week == number],
            rest_of_season=max(sum(fee.amount for fee in to_come) - whole.balance - whole.prize, 0),
        )
