"""A tournament's books: the one function from its results and its ledger to each person's account."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from leagues.rules.money.facts import (
    ADDED_MONEY,
    LINEAGE_PAID,
    PAYMENT,
    PAYOUT,
    PAYOUT_RETURNED,
    REFUND,
    WRITE_OFF,
    MoneyLine,
    standing_lines,
)
from leagues.rules.names import fold
from leagues.rules.pots.accounts import PotAccount, PotBooks
from leagues.tournaments.rules.events import Placing
from leagues.tournaments.rules.facts import BowlerFacts, EntryFacts, EventFacts
from leagues.tournaments.rules.funds import Fund, Funds, fund_key, prize_funds
from leagues.tournaments.rules.results import TournamentResult
from leagues.tournaments.rules.winnings import Prize, decided_prizes, winnings_of

FOR_A_TEAM = "One payment for the team"
"""The note on each of its lines. It names no payer, as the ledger would keep that name after an erasure."""


class Entered(NamedTuple):
    """A bowler's part in one entry. For all-events it has no `event` or `entry`."""

    fund: Fund
    placing: Placing
    event: EventFacts | None = None
    entry: EntryFacts | None = None

    @property
    def fee(self) -> int:
        return self.fund.purse.fee.total

    @property
    def is_waiting(self) -> bool:
        """Whether a prize may yet come of it."""
        return self.fund.lacks_list or bool(self.fund.prizes and not self.placing.is_decided)


@dataclass
class Account:
    """Fees and prizes are kept apart, so that one is set against the other only when someone says so.

    `lines` are those that stand.
    """

    bowler: BowlerFacts
    pots: PotAccount
    prizes: Sequence[Prize]
    entered: list[Entered] = field(default_factory=list)
    lines: list[MoneyLine] = field(default_factory=list)

    def total(self, kind: str) -> int:
        return sum(line.amount for line in self.lines if line.kind == kind)

    @cached_property
    def fees(self) -> int:
        """For entries and pots, before any refund."""
        return sum(each.fee for each in self.entered) + self.pots.fees

    @cached_property
    def winnings(self) -> int:
        """Those that are decided."""
        return sum(prize.amount for prize in self.prizes) + self.pots.winnings

    @cached_property
    def paid_in(self) -> int:
        """Less what was refunded."""
        return self.total(PAYMENT) - self.total(REFUND)

    @cached_property
    def paid_out(self) -> int:
        """Less what was handed back."""
        return self.total(PAYOUT) - self.total(PAYOUT_RETURNED)

    @cached_property
    def fees_left(self) -> int:
        """Below zero, it is to be refunded."""
        return self.fees - self.pots.refunds - self.paid_in - self.written_off

    @property
    def written_off(self) -> int:
        return self.total(WRITE_OFF)

    @property
    def prizes_left(self) -> int:
        """Below zero, they were overpaid."""
        return self.winnings - self.paid_out

    @property
    def due(self) -> int:
        """What is to be handed to them now. Below zero, they owe it. This is the only rule for it."""
        return self.prizes_left - self.fees_left

    @property
    def unpaid_fees(self) -> int:
        return max(self.fees_left, 0)

    @property
    def fees_in_doubt(self) -> int:
        """Fees with no record, which `due` sets against a prize. They may have been paid."""
        return self.unpaid_fees if self.prizes_left > 0 else 0

    @property
    def mispaid(self) -> int:
        """For someone who has had a prize, how far short that now is. Below zero, it was too much.

        With several prizes, what is left may be one that was decided later, and so is simply due.
        """
        has_only_one = len(self.prizes) == 1 and not self.pots.winnings
        return self.prizes_left if self.paid_out and has_only_one else min(self.prizes_left, 0)

    @property
    def is_waiting(self) -> bool:
        return self.pots.is_waiting or any(each.is_waiting for each in self.entered)

    @property
    def settling(self) -> dict[str, int]:
        """The lines that leave them all square, as amounts by kind."""
        fees, prizes = self.fees_left, self.prizes_left
        both = {PAYMENT: fees, REFUND: -fees, PAYOUT: prizes, PAYOUT_RETURNED: -prizes}
        return {kind: amount for kind, amount in both.items() if amount > 0}

    @property
    def most_to_pay(self) -> int:
        return max(self.prizes_left, 0) + max(-self.fees_left, 0)

    @property
    def most_to_take(self) -> int:
        return self.unpaid_fees + max(-self.prizes_left, 0)

    def part(self, amount: int, kinds: Sequence[str]) -> dict[str, int]:
        """So much of `settling`, from each of these kinds in turn."""
        parts = {}
        for kind in kinds:
            parts[kind] = min(amount, self.settling.get(kind, 0))
            amount -= parts[kind]
        return {kind: each for kind, each in parts.items() if each}


@dataclass(frozen=True, eq=False)
class TournamentBooks:
    """`accounts` has everyone's, by player."""

    result: TournamentResult
    ledger: Sequence[MoneyLine]
    funds: Funds
    accounts: Mapping[int, Account]

    @cached_property
    def by_name(self) -> list[Account]:
        """So that paying one moves nobody."""
        return sorted(self.accounts.values(), key=lambda account: fold(account.bowler.name))

    @cached_property
    def names(self) -> dict[int, str]:
        return {player: account.bowler.name for player, account in self.accounts.items()}

    @cached_property
    def standing(self) -> list[MoneyLine]:
        return standing_lines(self.ledger)

    @cached_property
    def totals(self) -> Counter[str]:
        """By kind of line."""
        totals = Counter[str]()
        for line in self.ledger:
            totals[line.kind] += line.amount
        return totals

    @property
    def cash(self) -> int:
        return sum(line.cash for line in self.ledger)

    @cached_property
    def to_pay(self) -> int:
        return sum(account.most_to_pay for account in self.accounts.values())

    @cached_property
    def owed(self) -> int:
        return sum(account.most_to_take for account in self.accounts.values())

    @property
    def shortfall(self) -> int:
        """How much must come in before everyone can be paid."""
        due = sum(max(account.due, 0) for account in self.accounts.values())
        return max(due - self.cash, 0) if due else 0

    @property
    def lineage(self) -> int:
        return sum(fund.lineage for fund in self.funds.values())

    @property
    def owed_to_centre(self) -> int:
        return self.lineage - self.totals[LINEAGE_PAID]

    @property
    def added_to_come(self) -> int:
        return sum(fund.added for fund in self.funds.values()) - self.totals[ADDED_MONEY]

    @property
    def without_list(self) -> list[Fund]:
        return [fund for fund in self.funds.values() if fund.lacks_list]

    @property
    def over_the_fund(self) -> list[Fund]:
        return [fund for fund in self.funds.values() if fund.unlisted < 0]

    @property
    def is_waiting(self) -> bool:
        pots_are = any(pot.is_waiting for pot in self.result.pots)
        return pots_are or not all(fund.is_decided for fund in self.funds.values())

    def last_handover(self, player: int) -> list[MoneyLine]:
        """A bowler's latest line, with those that were entered as one with it. They are undone together."""
        own = self.accounts[player].lines
        if not own or not (own[-1].at and own[-1].note):
            return own[-1:]
        last = own[-1]
        among = self.standing if last.note == FOR_A_TEAM else own
        return [line for line in among if (line.at, line.note) == (last.at, last.note)]


def tournament_books(result: TournamentResult, ledger: Sequence[MoneyLine]) -> TournamentBooks:
    funds, pots, prizes = prize_funds(result), PotBooks(result.pots, ()), decided_prizes(result)
    accounts = {
        player: Account(bowler, pots.account(player), prizes.get(player, ()))
        for player, bowler in result.facts.bowlers.items()
    }
    for key, event in result.events.items():
        for division in event.divisions:
            fund = funds[fund_key(key, division.name)]
            for code in division.entries:
                entry = event.entries[code].facts
                entered = Entered(fund, event.placings[code], event.facts, entry)
                for player in entry.bowlers:
                    accounts[player].entered.append(entered)
    if all_events := result.all_events:
        for each in all_events.divisions:
            fund = funds[fund_key("", each.name)]
            for player in each.places:
                accounts[player].entered.append(Entered(fund, all_events.placings[player]))
    for line in standing_lines(ledger):
        if line.player:
            accounts[line.player].lines.append(line)
    return TournamentBooks(result, ledger, funds, accounts)


def moves_paid_prizes(before: TournamentResult, after: TournamentResult, paid: Collection[int]) -> bool:
    """For those who have been `paid`. A further prize that one was still waiting for is no correction."""
    if not paid:
        return False
    old, new = tournament_books(before, ()).accounts, winnings_of(after)
    gains = {player: new.get(player, 0) - old[player].winnings for player in paid if player in old}
    return any(gain < 0 or (gain and not old[player].is_waiting) for player, gain in gains.items())
