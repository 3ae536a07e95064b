"""One bowler's account, and the one figure that is due from them."""

import datetime
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from leagues.rules.facts import RegistrationFacts
from leagues.rules.money import facts as kinds
from leagues.rules.money.facts import MoneyLine, standing_lines
from leagues.rules.money.fees import Fee


class Owing(NamedTuple):
    """`postponed` is the part of the balance that is not due yet. `prize` is final, and not paid out."""

    balance: int
    postponed: int
    prize: int

    @property
    def amount(self) -> int:
        """What is due from the bowler."""
        return max(-self.balance - self.postponed - self.prize, 0)

    @property
    def to_pay_out(self) -> int:
        """What is theirs instead, once prizes are final."""
        return max(self.balance + self.prize, 0)


@dataclass
class Account:
    """One bowler's fees and lines."""

    bowler: RegistrationFacts
    fees: list[Fee] = field(default_factory=list)
    lines: list[MoneyLine] = field(default_factory=list)

    def total(self, kind: str) -> int:
        return sum(line.amount for line in self.lines if line.kind == kind)

    def standing(self, *of_kinds: str) -> list[MoneyLine]:
        return [line for line in standing_lines(self.lines) if line.kind in of_kinds]

    @cached_property
    def in_fees(self) -> int:
        return sum(fee.amount for fee in self.fees)

    @cached_property
    def charged(self) -> int:
        return self.in_fees + self.total(kinds.CHARGE) - self.total(kinds.WRITE_OFF)

    @cached_property
    def paid(self) -> int:
        return self.total(kinds.PAYMENT) - self.total(kinds.REFUND)

    @property
    def balance(self) -> int:
        return self.paid - self.charged

    @property
    def debt(self) -> int:
        """Before any prize, and with fees that are not due yet. `Books.owing` says what to ask for."""
        return max(-self.balance, 0)

    @property
    def last_paid(self) -> datetime.date | None:
        return max((line.date for line in self.standing(kinds.PAYMENT)), default=None)

    @property
    def paid_out(self) -> int:
        return self.total(kinds.PAYOUT) - self.total(kinds.PAYOUT_RETURNED)

    def postponed(self, *, making_up: int | None = None) -> int:
        """What is unpaid of the postponed nights' fees, but for the week that they are `making_up`."""
        unpaid = set_aside = 0
        for week, fee in by_week(each for each in self.fees if each.is_postponed).items():
            paid = min(max(self._taken_for(week, set_aside), 0), fee)
            set_aside += paid
            unpaid += (fee - paid) * (week != making_up)
        return min(unpaid, self.debt)

    def _taken_for(self, week: int, set_aside: int) -> int:
        """What they paid on a postponed week's page, beyond the debts that they then had."""
        lines = standing_lines(self.lines)
        if not (taken := [line for line in lines if (line.week, line.kind) == (week, kinds.PAYMENT)]):
            return 0
        then = Account(
            self.bowler,
            [fee for fee in self.fees if fee.week <= week and not fee.is_postponed],
            [line for line in lines if line.number <= taken[-1].number],
        )
        return min(kinds.taken_in(lines, week), then.balance - set_aside)


def by_week(fees: Iterable[Fee]) -> Counter[int]:
    amounts: Counter[int] = Counter()
    for fee in fees:
        amounts[fee.week] += fee.amount
    return amounts
