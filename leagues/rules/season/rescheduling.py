"""Pairings for the rest of a season, given who has met so far."""

import random
from collections import Counter
from collections.abc import Sequence
from itertools import chain, combinations

from leagues.rules.facts import WeekFacts
from leagues.rules.season.schedule import Fixture, circle_round, on_lanes, round_robin

_Pair = tuple[int, int]
"""Two teams' indexes, the lower first. With an odd number of teams, the index past the last is the bye."""
# A position round is an extra meeting, so it only breaks ties.
_MEETING, _POSITION_ROUND = 4, 1
_EFFORT = 30_000
_PASSES = 12


def rounds_after(
    teams: Sequence[int], played: Sequence[WeekFacts], weeks: int, *, first_lane: int = 1
) -> list[list[Fixture]]:
    """Fixtures for so many more weeks. Those who have met least meet first.

    A round robin that is unbroken goes on. Otherwise this searches, and may not find the very fairest.
    """
    index = {team: at for at, team in enumerate(teams)}
    seats = len(teams) + len(teams) % 2
    met: Counter[_Pair] = Counter()
    regular = []
    for week in played:
        matches = [[index.get(side.team.id, -1) for side in match.sides] for match in week.matches]
        pairs = {_pair(*[*match, len(teams)][:2]) for match in matches}
        met.update(dict.fromkeys(pairs, _POSITION_ROUND if week.position_round else _MEETING))
        regular += [] if week.position_round else [pairs]
    unbroken = [
        {_pair(*[*match, len(teams)][:2]) for match in circle_round(len(teams), week)}
        for week in range(len(regular))
    ]
    if regular == unbroken:
        return round_robin(teams, len(regular) + weeks, first_lane=first_lane)[len(regular) :]

    chance = random.Random(seats)
    rounds: list[list[_Pair]] = []
    while len(rounds) < weeks:
        cycle = _fairest(seats, met, min(weeks - len(rounds), seats - 1), chance)
        met.update({pair: _MEETING * times for pair, times in Counter(chain(*cycle)).items()})
        rounds += cycle
    seated = [
        [tuple(at for at in chance.sample(pair, 2) if at < len(teams)) for pair in pairs] for pairs in rounds
    ]
    return on_lanes(teams, seated, first_lane)


def _pair(one: int, other: int) -> _Pair:
    return (one, other) if one < other else (other, one)


def _fairest(seats: int, met: Counter[_Pair], weeks: int, chance: random.Random) -> list[list[_Pair]]:
    """The best of several tries, as a week paired on its own merits can force repeats on later ones."""
    tries = []
    for _ in range(max(_EFFORT // seats**2 // weeks, 2)):
        times, rounds, cost = met.copy(), [], 0
        for week in range(weeks):
            rounds.append(_least_met(seats, times, chance))
            cost += sum(times[pair] ** 2 for pair in rounds[-1]) * (2 * weeks - week)
            times.update(dict.fromkeys(rounds[-1], _MEETING))
        tries.append((cost, rounds))
    return min(tries)[1]


def _least_met(seats: int, times: Counter[_Pair], chance: random.Random) -> list[_Pair]:
    """Pair at random, then let two matches trade opponents wherever that is no worse."""
    order = chance.sample(range(seats), seats)
    pairs = [_pair(*order[at : at + 2]) for at in range(0, seats, 2)]
    for _ in range(_PASSES):
        for one, other in combinations(range(len(pairs)), 2):
            (a, b), (c, d) = pairs[one], pairs[other]
            options = [(pairs[one], pairs[other]), (_pair(a, c), _pair(b, d)), (_pair(a, d), _pair(b, c))]
            costs = [times[first] ** 2 + times[second] ** 2 for first, second in options]
            cheapest = [option for option, cost in zip(options, costs, strict=True) if cost == min(costs)]
            pairs[one], pairs[other] = chance.choice(cheapest)
        if not any(times[pair] for pair in pairs):
            break
    return pairs
