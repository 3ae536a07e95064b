"""Who meets whom, where and when."""

import datetime
import random
from collections.abc import Collection, Sequence
from itertools import combinations
from typing import NamedTuple

from leagues.rules.settings import MAX_TEAMS, MAX_WEEKS

_MOST_PASSES = 25


class Fixture(NamedTuple):
    """The first lane of a pair, and its two teams (odd lane first), or one for a bye."""

    lane: int
    teams: tuple[int, ...]


def round_robin(teams: Sequence[int], weeks: int, *, first_lane: int = 1) -> list[list[Fixture]]:
    """Each week's fixtures, by lane. Every team meets every other before any repeat.

    `teams` are ids or numbers. The same arguments always give the same schedule.
    """
    if not 2 <= len(teams) <= MAX_TEAMS:
        raise ValueError(f"A schedule needs 2 to {MAX_TEAMS} teams, not {len(teams)}.")
    if not 0 <= weeks <= MAX_WEEKS:
        raise ValueError(f"A season has at most {MAX_WEEKS} weeks, not {weeks}.")
    return on_lanes(teams, [circle_round(len(teams), week) for week in range(weeks)], first_lane)


def on_lanes(
    teams: Sequence[int], rounds: list[list[tuple[int, ...]]], first_lane: int
) -> list[list[Fixture]]:
    """Share the lanes out evenly. `rounds` name each team by its index."""
    _spread_over_lanes(rounds, len(teams))
    return [
        [
            Fixture(first_lane + 2 * pair, tuple(teams[at] for at in match))
            for pair, match in enumerate(matches)
        ]
        for matches in rounds
    ]


def position_round(*divisions: Sequence[int], first_lane: int = 1) -> list[Fixture]:
    """Pair each division's teams by place: first meets second, third meets fourth, and so on.

    Two divisions' odd teams out meet each other, and one that is still left over has the bye.
    """
    paired = [team for ranked in divisions for team in ranked[: len(ranked) // 2 * 2]]
    teams = paired + [ranked[-1] for ranked in divisions if len(ranked) % 2]
    return [Fixture(first_lane + at, tuple(teams[at : at + 2])) for at in range(0, len(teams), 2)]


def week_dates(
    first: datetime.date, weeks: int, *, skip: Collection[datetime.date] = (), every_days: int = 7
) -> list[datetime.date]:
    """The dates of so many league nights, leaving out holidays."""
    dates: list[datetime.date] = []
    date = first
    while len(dates) < weeks:
        if date not in skip:
            dates.append(date)
        date += datetime.timedelta(days=every_days)
    return dates


def circle_round(count: int, week: int) -> list[tuple[int, ...]]:
    """One round by the circle method: one seat stays, the rest turn.

    With an odd count that seat is the bye.
    """
    circle = count - 1 + count % 2
    cycle, turn = divmod(week, circle)
    matches: list[tuple[int, ...]] = [(turn, circle) if turn % 2 else (circle, turn)]
    for step in range(1, circle // 2 + 1):
        pair = ((turn + step) % circle, (turn - step) % circle)
        matches.append(pair if step % 2 else pair[::-1])
    return [
        tuple(team for team in (match[::-1] if cycle % 2 else match) if team < count) for match in matches
    ]


def _spread_over_lanes(rounds: list[list[tuple[int, ...]]], count: int) -> None:
    """Swap matches within their weeks while that evens out how often each team is on each pair."""
    pairs = (count + 1) // 2
    visits = [[0] * pairs for _ in range(count)]
    chance = random.Random(count)

    def move(match: tuple[int, ...], pair: int, times: int) -> None:
        for team in match:
            visits[team][pair] += times

    def crowding(match: tuple[int, ...]) -> list[int]:
        """For each pair of lanes, how often these teams are already there."""
        return [sum(times) for times in zip(*(visits[team] for team in match), strict=True)]

    for matches in rounds:
        chance.shuffle(matches)
        for pair, match in enumerate(matches):
            move(match, pair, 1)
    for _ in range(_MOST_PASSES):
        if all(max(times) - min(times) <= 1 for times in visits):
            return
        for matches in rounds:
            for pair, match in enumerate(matches):
                move(match, pair, -1)
            costs = [crowding(match) for match in matches]
            for one, other in combinations(range(pairs), 2):
                gain = costs[one][one] + costs[other][other] - costs[one][other] - costs[other][one]
                # Taking some level swaps too walks out of dead ends.
                if gain > 0 or (gain == 0 and chance.random() < 0.5):
                    matches[one], matches[other] = matches[other], matches[one]
                    costs[one], costs[other] = costs[other], costs[one]
            for pair, match in enumerate(matches):
                move(match, pair, 1)
