"""What each bowler has paid and is owed for one night's pots, and what the cash box should hold."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from leagues.rules.money.facts import CASH_SIGNS, PAYMENT, PAYOUT, REFUND, MoneyLine
from leagues.rules.pots.results import PotResult, Stake


@dataclass
class PotAccount:
    stakes: list[tuple[PotResult, Stake]] = field(default_factory=list)
    lines: list[MoneyLine] = field(default_factory=list)

    @property
    def fees(self) -> int:
        return sum(pot.terms.fee * stake.bought for pot, stake in self.stakes)

    @property
    def refunds(self) -> int:
        return sum(stake.refund for _, stake in self.stakes)

    @property
    def winnings(self) -> int:
        """Those that are decided."""
        return sum(stake.prize for _, stake in self.stakes)

    @property
    def is_waiting(self) -> bool:
        return any(stake.is_waiting for _, stake in self.stakes)

    @property
    def paid_in(self) -> int:
        return sum(line.amount for line in self.lines if line.kind == PAYMENT)

    @property
    def paid_out(self) -> int:
        return sum(line.amount for line in self.lines if line.kind in (REFUND, PAYOUT))

    @property
    def due(self) -> int:
        """What is to be handed to them now. Below zero, they owe it. This is the only rule for it."""
        return self.paid_in - self.fees + self.refunds + self.winnings - self.paid_out

    @property
    def owes(self) -> int:
        return max(-self.due, 0)


class PotBooks:
    """`lines` are the night's, from the side action's own fund. `accounts` is by player id."""

    def __init__(self, pots: Sequence[PotResult], lines: Sequence[MoneyLine]) -> None:
        self.pots, self.lines = pots, lines
        self.accounts: dict[int, PotAccount] = {}
        for pot in pots:
            for player, stake in pot.stakes.items():
                self.accounts.setdefault(player, PotAccount()).stakes.append((pot, stake))
        for line in lines:
            if line.player:
                self.accounts.setdefault(line.player, PotAccount()).lines.append(line)

    def account(self, player: int) -> PotAccount:
        return self.accounts.get(player) or PotAccount()

    @property
    def cash(self) -> int:
        """What the box should hold for this night."""
        return sum(CASH_SIGNS[line.kind] * line.amount for line in self.lines)
