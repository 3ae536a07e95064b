"""The books: who owes what, the fund and the payout, from a season's replay and its ledger."""

import datetime
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from leagues.rules.facts import RegistrationFacts
from leagues.rules.money import facts as kinds
from leagues.rules.money.amounts import Currency
from leagues.rules.money.facts import Line, MoneyFacts
from leagues.rules.money.fees import Fee, fees_in
from leagues.rules.money.prizes import Payout, TeamPrize, share_out
from leagues.rules.playoffs.places import is_decided
from leagues.rules.season import SeasonResult


@dataclass
class Account:
    """One bowler's fees and lines."""

    bowler: RegistrationFacts
    fees: list[Fee] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)

    def total(self, kind: str) -> int:
        return sum(line.amount for line in self.lines if line.kind == kind)

    @cached_property
    def charged(self) -> int:
        return sum(fee.amount for fee in self.fees) + self.total(kinds.CHARGE)

    @cached_property
    def paid(self) -> int:
        return self.total(kinds.PAYMENT) - self.total(kinds.REFUND)

    @property
    def balance(self) -> int:
        return self.paid - self.charged

    @property
    def owes(self) -> int:
        return max(-self.balance, 0)

    @property
    def last_paid(self) -> datetime.date | None:
        dates = (line.date for line in kinds.standing_lines(self.lines) if line.kind == kinds.PAYMENT)
        return max(dates, default=None)

    @property
    def paid_out(self) -> int:
        return self.total(kinds.PAYOUT) - self.total(kinds.PAYOUT_RETURNED)


@dataclass
class Books:
    """`fees` run through `week`. `accounts` is by player id."""

    season: SeasonResult
    money: MoneyFacts
    week: int
    minimum_games: int
    fees: Sequence[Fee]
    accounts: Mapping[int, Account]

    @cached_property
    def currency(self) -> Currency:
        return Currency(self.money.currency)

    @cached_property
    def totals(self) -> Counter[str]:
        """The ledger's sum of each kind."""
        totals: Counter[str] = Counter()
        for line in self.money.ledger:
            totals[line.kind] += line.amount
        return totals

    @cached_property
    def lineage(self) -> int:
        return sum(fee.lineage for fee in self.fees)

    @cached_property
    def secretary(self) -> int:
        return sum(fee.secretary for fee in self.fees)

    @property
    def owed_to_centre(self) -> int:
        return self.lineage - self.totals[kinds.LINEAGE_PAID]

    @property
    def owed_to_secretary(self) -> int:
        return self.secretary - self.totals[kinds.SECRETARY_PAID]

    @cached_property
    def fund(self) -> int:
        """It counts what is owed, paid or not."""
        totals = self.totals
        other = totals[kinds.CHARGE] + totals[kinds.INCOME] - totals[kinds.EXPENSE]
        return sum(fee.to_fund for fee in self.fees) + other

    @property
    def cash(self) -> int:
        """What the treasurer should hold."""
        return sum(kinds.CASH_SIGNS[kind] * amount for kind, amount in self.totals.items())

    @cached_property
    def is_final(self) -> bool:
        """Whether only a correction can still move a prize."""
        return 0 < self.season.last_week <= self.week and is_decided(self.season)

    @cached_property
    def arrears(self) -> list[tuple[Account, int]]:
        """Who owes how much, the most first. Once prizes are final, a debt is set against them."""
        owed = [
            (each, -self.due(player) if self.is_final else each.owes)
            for player, each in self.accounts.items()
        ]
        return sorted(
            (each for each in owed if each[1] > 0), key=lambda each: (-each[1], each[0].bowler.name)
        )

    @property
    def total_arrears(self) -> int:
        return sum(amount for _, amount in self.arrears)

    @cached_property
    def payout(self) -> Payout:
        return share_out(
            self.season,
            self.money.prizes,
            fund=self.fund,
            week=self.week,
            minimum_games=self.minimum_games,
            weeks_charged=self._weeks_charged(),
        )

    @cached_property
    def prizes(self) -> dict[int, int]:
        return dict.fromkeys(self.accounts, 0) | self.payout.by_bowler()

    def net(self, player: int) -> int:
        return self.prizes[player] + self.accounts[player].balance

    def due(self, player: int) -> int:
        """What is still to be paid out. Below zero, the bowler owes it."""
        return self.net(player) - self.accounts[player].paid_out

    @property
    def unshared(self) -> int:
        """The part of the fund that goes to no bowler: the list is over, or a team has nobody."""
        payout = self.payout
        if payout.over or not payout.teams:
            return self.fund
        return sum(team.prize for team in payout.teams.values() if not team.shares)

    @property
    def unsettled(self) -> int:
        """How many bowlers are still due something, or owe it."""
        return sum(1 for player in self.accounts if self.due(player))

    @property
    def shortfall(self) -> int:
        """How much must be collected before everyone can be paid."""
        due = [*map(self.due, self.accounts), self.owed_to_centre, self.owed_to_secretary]
        return max(sum(amount for amount in due if amount > 0) - self.cash, 0)

    @property
    def week_being_collected(self) -> int | None:
        """The next week, if the ledger has reached its night before the scores have."""
        week = self.season.next_week(self.week)
        is_begun = week and not week.playoff and any(line.date == week.date for line in self.money.ledger)
        return week.number if week and is_begun else None

    def payees(self) -> list[tuple[TeamPrize | None, list[int]]]:
        """Each team in final order with its regulars, then any others who have something to settle.

        Someone who has been a regular of two teams is paid once, with the first.
        """
        groups: list[tuple[TeamPrize | None, list[int]]] = []
        listed: set[int] = set()
        for team in self.payout.teams.values():
            groups.append((team, [player for player in team.shares if player not in listed]))
            listed.update(team.shares)
        others = [each for each in self.accounts if each not in listed and (self.net(each) or self.due(each))]
        return [*groups, (None, others)] if others else groups

    def _weeks_charged(self) -> dict[int, dict[int, int]]:
        """Each team's regulars in roster order, then those who have left it, in the order that they had."""
        rosters = self.season.rosters
        order = {team: dict.fromkeys(roster) for team, roster in rosters.items()}
        for week in reversed(self.season.regular_weeks):
            for side in (side for match in week.facts.matches for side in match.sides if side.roster):
                order[side.team.id] |= dict.fromkeys(side.roster or ())
        weeks: dict[int, dict[int, set[int]]] = {team: {} for team in rosters}
        for fee in self.fees:
            if fee.is_regular:
                weeks[fee.team].setdefault(fee.player, set()).add(fee.week)
        return {
            team: {player: len(own[player]) for player in (*order[team], *own) if player in own}
            or dict.fromkeys(rosters[team], 0)
            for team, own in weeks.items()
        }


def keep_books(
    season: SeasonResult, money: MoneyFacts, *, minimum_games: int, week: int | None = None
) -> Books:
    """The books through a week, by default the one that the season has reached, over all of the ledger.

    `minimum_games` is the award lists'.
    """
    through = season.last_week if week is None else week
    fees = [
        fee
        for each in season.regular_weeks
        if each.number <= through
        for fee in fees_in(season, each.number, money.rate_in(each.number))
    ]
    accounts = {player: Account(bowler) for player, bowler in season.registrations.items()}
    for fee in fees:
        accounts[fee.player].fees.append(fee)
    for line in money.ledger:
        if line.player in accounts:
            accounts[line.player].lines.append(line)
    return Books(season, money, through, minimum_games, fees, accounts)
