"""Whose balance or prize differs between two sets of books."""

from collections.abc import Iterator

from leagues.rules.compare import Consequence
from leagues.rules.money.books import Books


def balance_changes(before: Books, after: Books) -> Iterator[Consequence]:
    for player, account in after.accounts.items():
        was = before.accounts[player].balance if player in before.accounts else 0
        if was != account.balance:
            yield _change(before, after, account.bowler.name, "balance", was, account.balance)


def prize_changes(before: Books, after: Books) -> Iterator[Consequence]:
    if before.fund != after.fund:
        yield _change(before, after, "Prize fund", "so far", before.fund, after.fund)
    if before.payout.over != after.payout.over:
        yield _change(before, after, "Prize list", "over the fund by", before.payout.over, after.payout.over)
    for team, now in after.payout.teams.items():
        was = before.payout.teams[team].prize if team in before.payout.teams else 0
        if was != now.prize:
            yield _change(before, after, after.season.teams[team].name, "team prize", was, now.prize)
    for player, account in after.accounts.items():
        if (was := before.prizes.get(player, 0)) != after.prizes[player]:
            figure = "prize, which has been paid out" if account.paid_out else "prize"
            yield _change(before, after, account.bowler.name, figure, was, after.prizes[player])


def _change(before: Books, after: Books, subject: str, figure: str, was: int, now: int) -> Consequence:
    return Consequence(subject, figure, before.currency.show(was), after.currency.show(now))
