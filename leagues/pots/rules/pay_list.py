"""Who is on a night's pay list, and who is left over from earlier nights."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from leagues.rules.money.amounts import Currency
from leagues.rules.money.workings import Working
from leagues.rules.names import fold
from leagues.rules.pots import workings
from leagues.rules.pots.accounts import PotAccount, PotBooks
from leagues.rules.searching import is_found, search_words
from leagues.rules.season.replay import SeasonResult


class Payee(NamedTuple):
    """`earlier` is what is still due to them from earlier nights, by week. Below zero, they owe it."""

    player: int
    name: str
    account: PotAccount
    earlier: Mapping[int, int]


class LeftOver(NamedTuple):
    """An earlier night that is not settled. `due` has each bowler's name and amount."""

    week: int
    due: list[tuple[str, int]]
    is_waiting: bool


class PayList:
    """`nights` has the books of every night with side action, by week."""

    def __init__(
        self, season: SeasonResult, week: int, nights: Mapping[int, PotBooks], currency: Currency
    ) -> None:
        self.season, self.week, self.currency = season, season.weeks[week], currency
        self.books = nights.get(week) or PotBooks((), ())
        self._names = season.bowler_names
        self._earlier = {number: books for number, books in nights.items() if number < week}

    @cached_property
    def payees(self) -> list[Payee]:
        """By name, so that paying one moves nobody."""
        names = self._names
        return [
            Payee(
                player,
                names[player],
                account,
                {week: due[player] for week, due in self._due_earlier.items() if player in due},
            )
            for player, account in sorted(self.books.accounts.items(), key=lambda it: fold(names[it[0]]))
            if account.stakes or account.cash_lines
        ]

    def found(self, typed: str) -> list[Payee]:
        """Those who have these words in their name or their team's. With none typed, everyone."""
        words, teams = search_words(typed), self.season.teams

        def is_wanted(payee: Payee) -> bool:
            team = self.season.registrations[payee.player].team
            return is_found(words, f"{payee.name} {teams[team].name if team else ''}")

        return list(filter(is_wanted, self.payees))

    def working_of(self, payee: Payee) -> Working:
        return workings.bowler_working(payee.account, payee.name, self._names, self.currency)

    @property
    def in_doubt(self) -> list[Payee]:
        return [payee for payee in self.payees if payee.account.fees_in_doubt]

    @property
    def mispaid(self) -> list[Payee]:
        return [payee for payee in self.payees if payee.account.mispaid]

    @cached_property
    def left_over(self) -> list[LeftOver]:
        """The latest night first."""
        nights = (
            LeftOver(
                week,
                sorted((self._names[player], amount) for player, amount in due.items()),
                self._earlier[week].is_waiting,
            )
            for week, due in sorted(self._due_earlier.items(), reverse=True)
        )
        return [night for night in nights if night.due or night.is_waiting]

    @property
    def earlier_cash(self) -> int:
        return sum(books.cash for books in self._earlier.values())

    @property
    def cash_workings(self) -> list[Working]:
        return [workings.cash_working(self.books.lines), workings.claims_working(self.books)]

    @property
    def house_working(self) -> Working:
        return workings.house_working(self.books, self.currency)

    @cached_property
    def _due_earlier(self) -> dict[int, dict[int, int]]:
        return {
            week: {player: due for player, account in books.accounts.items() if (due := account.due)}
            for week, books in self._earlier.items()
        }
