from collections import Counter
from datetime import date
from itertools import combinations

import pytest

from leagues.rules.season.schedule import Fixture, position_round, round_robin, week_dates


@pytest.mark.parametrize("count", range(2, 65))
def test_a_schedule_is_fair(count):
    teams, cycle = range(1, count + 1), count - 1 + count % 2
    weeks = round_robin(teams, min(2 * cycle + 1, 60 if count in (16, 31, 64) else 24))
    lanes = list(range(1, count + 1, 2))
    for week in weeks:
        assert sorted(team for fixture in week for team in fixture.teams) == list(teams)
        assert [fixture.lane for fixture in week] == lanes
    for start in range(0, len(weeks), cycle):
        meetings = Counter(
            frozenset(fixture.teams) for week in weeks[start : start + cycle] for fixture in week
        )
        assert set(meetings.values()) == {1}
        if start + cycle <= len(weeks):
            assert set(meetings) >= set(map(frozenset, combinations(teams, 2)))
    visits = Counter((team, fixture.lane) for week in weeks for fixture in week for team in fixture.teams)
    odd_lane = Counter(fixture.teams[0] for week in weeks for fixture in week)
    for team in teams:
        assert max(visits[team, lane] for lane in lanes) - min(visits[team, lane] for lane in lanes) <= 2
        assert abs(2 * odd_lane[team] - len(weeks)) <= 4


@pytest.mark.parametrize(("teams", "weeks"), [(1, 5), (65, 5), (4, 61)])
def test_limits(teams, weeks):
    with pytest.raises(ValueError, match="not"):
        round_robin(range(teams), weeks)


def test_a_position_round_pairs_neighbours():
    assert position_round([5, 3, 1, 2, 4], first_lane=7) == [
        Fixture(7, (5, 3)),
        Fixture(9, (1, 2)),
        Fixture(11, (4,)),
    ]


def test_holidays_are_skipped():
    assert week_dates(date(2026, 12, 17), 3, skip=[date(2026, 12, 24), date(2026, 12, 31)]) == [
        date(2026, 12, 17),
        date(2027, 1, 7),
        date(2027, 1, 14),
    ]
