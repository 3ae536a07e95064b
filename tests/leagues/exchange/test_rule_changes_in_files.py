import pytest

from leagues.exchange.season_file.faults import FaultyFile
from tests.leagues.exchange.season_samples import read, sample


def from_week(week, **rules):
    return {"week": week, "rules": rules}


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({}, "rule_changes: must be a list"),
        ([4], "rule_changes[0]: must be an object"),
        ([{"week": 4}], "rule_changes[0].rules: missing"),
        ([{"week": 4, "rules": []}], "rule_changes[0].rules: must be an object"),
        ([from_week(0)], "rule_changes[0].week: must be a whole number from 1 to 60"),
        ([from_week(4), from_week(3)], "rule_changes[1].week: must not come before week 4"),
        ([from_week(4, team_size=7)], "rule_changes[0].rules.team_size: cannot change in mid-season"),
        ([from_week(4, vacancy=1)], "rule_changes[0].rules.vacancy: unknown setting"),
        ([from_week(4, since=1)], "rule_changes[0].rules.since: unknown setting"),
        ([from_week(4, vacancy_score=301)], "rule_changes[0].rules.vacancy_score: must be a whole number"),
        (
            [from_week(3, handicap_percent=0), from_week(4, vacancy_handicap=9)],
            "rule_changes[1].rules.vacancy_handicap: cannot be given while",
        ),
        (
            [from_week(4, division_rules={"Nobody": {"handicap_basis": 200}})],
            "rule_changes[0].rules.division_rules.Nobody: unknown division",
        ),
    ],
)
def test_a_bad_change_is_refused_with_its_place(changes, fault):
    with pytest.raises(FaultyFile) as raised:
        read(sample() | {"rule_changes": changes})
    [found] = raised.value.faults
    assert found.startswith(fault)
