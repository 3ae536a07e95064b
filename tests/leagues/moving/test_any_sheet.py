"""Seasons under random rules are printed, pasted back, and must give the same figures."""

from random import Random

import pytest

from leagues.moving.comparison.report import compare
from leagues.moving.draft.handicaps import search_handicaps
from leagues.moving.draft.periods import Split
from leagues.moving.draft.season import result_of
from leagues.rules.season.replay import replay
from leagues.rules.settings import Rules
from leagues.setup.sheets import read_sheet
from tests.seasons import generated_file
from tests.their_sheet import printed


def random_handicap(random):
    return {
        "handicap_percent": random.choice([0, 80, 90, 100, "66 2/3", "87 1/2", random.randint(1, 120)]),
        "handicap_basis": random.choice([200, 210, 220, random.randint(140, 260)]),
        "handicap_max": random.choice([None, None, random.randint(5, 80)]),
    }


def random_rules(random, *, with_divisions):
    return random_handicap(random) | {
        "handicap_rounding": random.choice(["down", "nearest"]),
        "handicap_negative": random.random() < 0.2,
        "division_rules": {"Senior": random_handicap(random)} if with_divisions else {},
    }


@pytest.mark.parametrize("seed", range(12))
def test_a_rule_is_found_that_reproduces_every_handicap(seed):
    random, with_divisions = Random(seed), seed % 3 == 0
    size, weeks = random.randint(2, 5), random.randint(1, 6)
    rules = random_rules(random, with_divisions=with_divisions)
    result = replay(
        generated_file(teams=random.randint(3, 12), size=size, weeks=weeks, rules=rules, seed=seed).facts
    )
    text = printed(
        result, weeks, between="\t" if with_divisions or seed % 2 else " ", with_divisions=with_divisions
    )
    sheet = read_sheet(text)
    assert sheet.is_ready, sheet.faults

    rows, search = search_handicaps(sheet, Rules(team_size=size))
    assert len(rows) == sum(each.next_average is not None for each in result.bowlers())
    assert search.candidates[0].misses == []

    found = Rules.from_dict({"team_size": size} | search.candidates[0].settings)
    moved = result_of(sheet, found, Split())
    handicaps = [{each.bowler.name: each.next_handicap for each in one.bowlers()} for one in (moved, result)]
    assert handicaps[0] == handicaps[1]
    for ours in (moved, result):
        comparison = compare(sheet, ours, weeks)
        assert (comparison.differing, comparison.omissions) == ([], [])
        assert comparison.figures > 5 * len(rows)
