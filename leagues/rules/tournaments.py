"""The few rules of a tournament that its lanes' score sheets need too."""

from collections.abc import Sequence

from leagues.rules.averages import handicap_for
from leagues.rules.playoffs.plan import KNOCKOUT, STEPLADDER
from leagues.rules.settings import Rules

STAGE_TITLES = {
    "block": "More games",
    "round-robin": "Match play",
    STEPLADDER: "Stepladder",
    KNOCKOUT: "Knockout",
}


def bowler_handicap(rules: Rules, average: int | None, division: str) -> int:
    return 0 if average is None else handicap_for(rules.for_division(division), average)


def line_handicaps(bowlers: Sequence[int], *, has_handicap: bool, is_baker: bool) -> list[int]:
    """From its bowlers' handicaps, one for each line of an entry's games. A Baker team has one line."""
    own = [handicap * has_handicap for handicap in bowlers]
    return [sum(own) // len(own)] if is_baker else own


def with_handicap(games: Sequence[int | None], handicap: int) -> int:
    """Only a game that was bowled gets any."""
    return sum(filter(None, games)) + handicap * (len(games) - games.count(None))


def moved_lane(lanes: range, move: int, start: int, game: int) -> int:
    """After each game, `move` pairs to the right. Those who pass the last lane come round to the first."""
    return lanes[(start - lanes.start + 2 * move * (game - 1)) % len(lanes)]
