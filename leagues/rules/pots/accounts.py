"""What each bowler has paid and is owed for one night's pots, and what the cash box should hold."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from leagues.rules.money.facts import (
    OF_CORRECTIONS,
    OF_THE_HOUSE,
    PAYMENT,
    PAYOUT,
    PAYOUT_RETURNED,
    REFUND,
    UNDERPAID,
    MoneyLine,
    standing_lines,
)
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
        return -sum(line.cash for line in self.lines if line.kind in (REFUND, PAYOUT, PAYOUT_RETURNED))

    @property
    def due(self) -> int:
        """What is to be handed to them now. Below zero, they owe it. This is the only rule for it."""
        return self.paid_in - self.fees + self.refunds + self.winnings - self.paid_out

    @property
    def owes(self) -> int:
        return max(-self.due, 0)

    @property
    def fees_in_doubt(self) -> int:
        """Fees with no record that `due` sets against refunds or winnings. They may have been paid."""
        is_settled_net = self.cash_lines and (not self.due or self.paid_in >= self.fees - self.refunds)
        if is_settled_net or self.mispaid or self.most_to_take == self.owes:
            return 0
        return self.most_to_take

    @property
    def cash_lines(self) -> list[MoneyLine]:
        """What has changed hands, less any that was reversed."""
        return [line for line in standing_lines(self.lines) if line.kind not in OF_CORRECTIONS]

    @property
    def unpaid_fees(self) -> int:
        """What they would have handed over, if they paid as they bought.

        Once anything is recorded, it may have been net of refunds and winnings, so only a debt counts.
        """
        if not self.cash_lines:
            return self.fees
        return max(min(self.fees - self.paid_in, self.owes - self.overpaid), 0)

    @property
    def most_to_take(self) -> int:
        """Fees can be taken in full, even from someone who has won more."""
        return self.owes if self.paid_out else max(self.owes, self.fees - self.paid_in)

    @property
    def is_paid(self) -> bool:
        """Whether they have been paid, in cash or as their winnings met their fees. More may be due since."""
        return not self.due or bool(self.mispaid) or any(line.kind == PAYOUT for line in self.cash_lines)

    @property
    def mispaid(self) -> int:
        """The part of `due` that a correction left: underpaid, or below zero overpaid.

        It is what the last correction noted in the ledger, less what has changed hands since.
        """
        cash_since = 0
        for line in reversed(standing_lines(self.lines)):
            if line.kind in OF_CORRECTIONS:
                noted = line.amount if line.kind == UNDERPAID else -line.amount
                return overlap(noted, noted + cash_since, self.due)
            cash_since += line.cash
        return 0

    @property
    def overpaid(self) -> int:
        return max(-self.mispaid, 0)

    def kind_for(self, amount: int) -> str:
        """The kind of line that hands them an amount, or below zero takes it."""
        if amount > 0:
            return PAYOUT if self.winnings else REFUND
        return PAYOUT_RETURNED if -amount <= min(self.overpaid, self.paid_out) else PAYMENT


def overlap(*amounts: int) -> int:
    """The one nearest to zero, if they are all on one side of it. Otherwise zero."""
    return max(min(amounts), 0) + min(max(amounts), 0)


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
        return sum(line.cash for line in self.lines)

    @property
    def to_pay(self) -> int:
        return sum(max(account.due, 0) for account in self.accounts.values())

    @property
    def owed(self) -> int:
        return sum(account.owes for account in self.accounts.values())

    @property
    def is_waiting(self) -> bool:
        return any(pot.is_waiting for pot in self.pots)

    @property
    def held(self) -> int:
        """What the pots that are waiting have taken, and not yet given to anyone."""
        return sum(pot.taken - pot.paid for pot in self.pots if pot.is_waiting)

    @property
    def house_left(self) -> int:
        """The house's part of the decided pots that it has yet to take. Below zero, it must put that in."""
        moved = sum(line.cash for line in self.lines if line.kind in OF_THE_HOUSE)
        return sum(pot.house or 0 for pot in self.pots) + moved

    @property
    def shortfall(self) -> int:
        """How much must come into the box before everyone can be paid."""
        return max(self.to_pay - self.cash, 0)
