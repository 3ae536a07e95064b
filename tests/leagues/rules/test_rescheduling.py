from collections import Counter
from datetime import date
from random import Random

import pytest

from leagues.rules.facts import MatchFacts, SideFacts, TeamFacts, WeekFacts
from leagues.rules.season.rescheduling import rounds_after
from leagues.rules.season.schedule import round_robin


def as_weeks(rounds):
    def match(fixture):
        return MatchFacts(
            0, fixture.lane, [SideFacts(0, TeamFacts(team, team, "")) for team in fixture.teams]
        )

    return [WeekFacts(0, number, date.min, list(map(match, each))) for number, each in enumerate(rounds, 1)]


def meetings(rounds):
    return Counter(frozenset(fixture.teams) for fixtures in rounds for fixture in fixtures)


@pytest.mark.parametrize("count", [2, 5, 8])
def test_an_unbroken_round_robin_goes_on(count):
    teams = list(range(1, count + 1))
    whole = round_robin(teams, 9)
    assert rounds_after(teams, as_weeks(whole[:3]), 6) == whole[3:]


@pytest.mark.parametrize("count", range(3, 13))
def test_after_pairings_of_the_leagues_own_everyone_still_meets_before_any_repeat(count):
    teams, cycle = list(range(1, count + 1)), count - 1 + count % 2
    played = round_robin(Random(count).sample(teams, count), cycle // 2)
    rest = rounds_after(teams, as_weeks(played), cycle - len(played))
    assert set(meetings(played + rest).values()) == {1}


@pytest.mark.parametrize(("before", "now"), [(6, 7), (7, 8), (8, 7), (10, 12), (24, 23)])
def test_with_teams_come_or_gone_each_bowls_once_a_week_and_meetings_stay_level(before, now):
    teams = list(range(1, now + 1))
    played = round_robin(range(1, before + 1), 4)
    rest = rounds_after(teams, as_weeks(played), 20)
    assert all(sorted(team for each in fixtures for team in each.teams) == teams for fixtures in rest)
    met = meetings(played + rest)
    times = [met[frozenset((one, other))] for one in teams for other in teams if one < other]
    assert max(times) - min(times) <= 2
