"""The books: who owes what, the fund and the payout, from a season's replay and its ledger."""

import datetime
from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from leagues.rules.money import facts as kinds
from leagues.rules.money.accounts import Account, Owing
from leagues.rules.money.amounts import Currency, currency_of
from leagues.rules.money.facts import MoneyFacts, MoneyLine
from leagues.rules.money.fees import Fee, fees_in
from leagues.rules.money.prizes import Payout, TeamPrize, share_out
from leagues.rules.playoffs.places import is_decided
from leagues.rules.season.replay import SeasonResult


@dataclass
class Books:
    """`fees` run through `week`. `accounts` is by player id."""

    season: SeasonResult
    money: MoneyFacts
    week: int
    minimum_games: int
    fees: Sequence[Fee]
    accounts: Mapping[int, Account]

    def through(self, week: int) -> "Books":
        """With the fees through another week."""
        return self._with_ledger(self.money.ledger, week)

    def as_of(self, week: int) -> "Books":
        """As they stood after a week's night, with no later fee or line."""
        weeks = self.season.weeks

        def night(line: MoneyLine) -> tuple[datetime.date, int]:
            return (weeks[line.week].date, line.week) if line.week and line.week in weeks else (line.date, 0)

        lines = [line for line in self.money.ledger if night(line) <= (weeks[week].date, week)]
        return self._with_ledger(lines, week)

    def with_line(self, line: MoneyLine) -> "Books":
        return self._with_ledger([*self.money.ledger, line], self.week)

    def _with_ledger(self, lines: Sequence[MoneyLine], week: int) -> "Books":
        money = self.money._replace(ledger=lines)
        return keep_books(self.season, money, minimum_games=self.minimum_games, week=week)

    @cached_property
    def currency(self) -> Currency:
        return currency_of(self.money)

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

    @cached_property
    def postponed_lineage(self) -> int:
        return sum(fee.lineage for fee in self.fees if fee.is_postponed)

    @property
    def owed_to_centre(self) -> int:
        return self.lineage - self.postponed_lineage - self.totals[kinds.LINEAGE_PAID]

    @property
    def owed_to_secretary(self) -> int:
        return self.secretary - self.totals[kinds.SECRETARY_PAID]

    @cached_property
    def fund(self) -> int:
        """It counts what is owed, paid or not."""
        totals = self.totals
        gains = totals[kinds.CHARGE] + totals[kinds.INCOME] + totals[kinds.FROM_SIDE_ACTION]
        return sum(fee.to_fund for fee in self.fees) + gains - totals[kinds.EXPENSE] - totals[kinds.WRITE_OFF]

    @property
    def cash(self) -> int:
        """What the treasurer should hold."""
        return sum(kinds.CASH_SIGNS[kind] * amount for kind, amount in self.totals.items())

    @cached_property
    def is_final(self) -> bool:
        """Whether only a correction can still move a prize."""
        return 0 < self.season.last_week <= self.week and is_decided(self.season)

    def owing(self, player: int, *, making_up: int | None = None) -> Owing:
        """What is due from a bowler. This is the only rule for it.

        A postponed fee counts only if they are `making_up` its week.
        """
        account = self.accounts[player]
        prize = self.prizes[player] - account.paid_out if self.is_final else 0
        return Owing(account.balance, account.postponed(making_up=making_up), prize)

    def to_write_off(self, player: int) -> int:
        """What leaves nothing due. A write-off lowers the fund, and so a final prize of their own."""
        ledger, account = self.money.ledger, self.accounts[player]

        def clears(amount: int) -> bool:
            line = MoneyLine(len(ledger) + 1, self.season.facts.today, kinds.WRITE_OFF, amount, player)
            return not self.with_line(line).owing(player).amount

        due = self.owing(player).amount
        enough = max(account.paid_out - account.balance, due)
        return bisect_left(range(enough), True, lo=due, key=clears) if self.is_final else due

    @cached_property
    def arrears(self) -> list[tuple[Account, int]]:
        """From whom how much is due, the most first."""
        owed = [(each, self.owing(player).amount) for player, each in self.accounts.items()]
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
        is_begun = week and not week.playoff and any(line.week == week.number for line in self.money.ledger)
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
        others = [
            each
            for each in self.accounts
            if each not in listed and (self.net(each) or self.due(each) or self.owing(each).amount)
        ]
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
