"""What each bowler has won for certain. A team's prize is shared equally, with spare cents to its first."""

from collections import defaultdict
from typing import NamedTuple

from leagues.rules.money.prizes import in_proportion
from leagues.rules.pots.prizes import Win
from leagues.tournaments.rules.events import EventResult
from leagues.tournaments.rules.results import TournamentResult


class Prize(NamedTuple):
    """One bowler's `amount` out of a `win`. It has no `event` or `entry` if it is for all-events."""

    amount: int
    win: Win
    event: EventResult | None = None
    entry: str = ""


def decided_prizes(result: TournamentResult) -> dict[int, list[Prize]]:
    """By player, apart from the pots."""
    prizes = defaultdict(list)
    for event in result.events.values():
        for code, placing in event.placings.items():
            if placing.win and placing.is_decided:
                shares = in_proportion(placing.prize, dict.fromkeys(event.entries[code].facts.bowlers, 1))
                for player, share in shares.items():
                    prizes[player].append(Prize(share.amount, placing.win, event, code))
    for player, placing in result.all_events.placings.items() if result.all_events else ():
        if placing.win and placing.is_decided:
            prizes[player].append(Prize(placing.prize, placing.win))
    return dict(prizes)


def winnings_of(result: TournamentResult) -> dict[int, int]:
    """By player, with the pots."""
    won = {player: sum(prize.amount for prize in own) for player, own in decided_prizes(result).items()}
    for pot in result.pots:
        for player, stake in pot.stakes.items():
            won[player] = won.get(player, 0) + stake.prize
    return won
