"""Whose balance or prize differs between two sets of books."""

from collections.abc import Iterable, Iterator

from leagues.rules.money.books import Books
from leagues.rules.season.compare import Consequence
from leagues.rules.season.replay import SeasonResult
from leagues.rules.season.weeks import WeekResult


def drops_a_night(before: SeasonResult, after: SeasonResult) -> bool:
    """Whether a team has lost its match, and so its fees, in a week that the season had reached."""

    def nights(weeks: Iterable[WeekResult]) -> set[tuple[int, int]]:
        return {
            (week.facts.id, side.team.id) for week in weeks for each in week.matches for side in each.sides
        }

    charged = nights(week for week in before.regular_weeks if week.number <= before.last_week)
    return not charged <= nights(after.regular_weeks)


def alters_payout(before: Books, after: Books) -> bool:
    return before.is_final and (
        not after.is_final
        or any(
            before.due(player) != after.due(player) for player in before.accounts if player in after.accounts
        )
    )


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
