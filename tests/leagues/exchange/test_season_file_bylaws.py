import json

import pytest

from leagues.core.queries.replays import season_result
from leagues.core.services.actors import COMMAND_LINE
from leagues.exchange.season_file.faults import FaultyFile
from leagues.exchange.season_file.writer import export_season
from leagues.exchange.services.season_files import import_season
from leagues.exchange.standings_export import standings_csv, standings_data, standings_text
from tests.leagues.exchange.season_samples import SIDE, read, sample, with_value

FINAL = {"name": "Final", "format": "pins"}
WEEK_2 = ("weeks", 1)
AT_SIDE = "weeks[0].matches[0].sides[0]"


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        (
            {("rules", "division_rules"): {"Womn": {"handicap_basis": 200}}},
            "rules.division_rules.Womn: unknown division",
        ),
        (
            {("rules", "division_rules"): {"A": {"handicap_basis": -1}}},
            "rules.division_rules.A.handicap_basis: must be",
        ),
        ({("rules", "legal_regulars"): 3}, "rules.legal_regulars: cannot be more than team_size"),
        ({(*WEEK_2, "points_factor"): 5}, "weeks[1].points_factor: must be a number from 0 to 4"),
        ({("weeks", 0, "games"): 3}, f"{AT_SIDE}.lineup[0].games: this week’s games is 3, but there are 2"),
        (
            {(*WEEK_2, "playoff"): {"name": "Final", "format": "luck"}},
            "weeks[1].playoff.format: must be one of",
        ),
        (
            {(*WEEK_2, "playoff"): FINAL, (*WEEK_2, "position_round"): True},
            "weeks[1].playoff: a week cannot be both",
        ),
        (
            {(*WEEK_2, "playoff"): FINAL, (*WEEK_2, "matches", 0, "sides"): [{"team": 1}]},
            "at least two teams",
        ),
        ({(*WEEK_2, "matches", 0, "for_place"): 1}, "weeks[1].matches[0].for_place: only for"),
        ({(*WEEK_2, "playoff"): FINAL, (*WEEK_2, "matches", 0, "for_place"): 3}, "place 4, of 2 teams"),
        ({(*SIDE, "tie_break"): 1}, f"{AT_SIDE}.tie_break: only for a playoff week"),
        ({("teams", 0, "seed"): 1}, "teams[0].seed: a seed needs"),
        (
            {("playoffs",): {"kind": "knockout", "teams": 2}},
            "playoffs.kind: a knockout of 2 teams needs 1 playoff week",
        ),
        ({("playoffs",): {"kind": "knockout", "teams": 2}, (*WEEK_2, "playoff"): FINAL}, "have no seed"),
        (
            {(*SIDE, "extras"): [{"bowler": "zoe", "games": [150, None]}]},
            'extras[0].games[0]: bowler "zoe" is in game 1',
        ),
        (
            {(*SIDE, "extras"): [{"bowler": "sub", "games": ["absent", 1]}]},
            "extras[0].games[0]: an extra score is a whole",
        ),
        ({(*SIDE, "extras"): [{"games": [1, 1]}]}, "extras[0].bowler: missing"),
    ],
)
def test_a_fault_is_refused_with_its_place(changes, fault):
    document = sample()
    for path, value in changes.items():
        with_value(path, value, document)
    with pytest.raises(FaultyFile) as refused:
        read(document)
    assert fault in str(refused.value)


def store(document, **options):
    return import_season(file=read(document), actor=COMMAND_LINE, **options)


@pytest.mark.django_db
def test_rules_for_a_division_that_has_emptied_still_travel():
    document = with_value(("rules", "division_rules"), {'Over "60"': {"handicap_basis": 200}})
    exported = json.loads(export_season(store(document | {"empty_divisions": ['Over "60"']})))
    assert read(exported).facts.rules.division_rules == {'Over "60"': {"handicap_basis": 200}}


def test_a_playoff_starts_no_segment():
    document = with_value((*WEEK_2, "playoff"), FINAL, with_value(("weeks", 0, "segment"), 2))
    assert [week.segment for week in read(document).facts.weeks] == [2, 2]


@pytest.mark.django_db
def test_an_association_number_is_in_no_public_copy_and_outlasts_one():
    season = store(with_value(("bowlers", 0, "association_number"), "0123-45678"))
    public = export_season(season, is_public=True)
    assert "0123-45678" not in public
    assert "0123-45678" in export_season(store(json.loads(public), replace=True))


@pytest.mark.django_db
def test_the_standings_as_files_have_divisions_and_bonus():
    document = with_value(("teams", 0, "division"), "=East", with_value(("rules", "pins_per_point"), 500))
    result = season_result(store(document))
    keys = ("number", "bonus", "division", "division_place", "final_place")
    assert [[team[key] for key in keys] for team in standings_data(result)["teams"]] == [
        [2, 1, None, None, 1],
        [1, 1, "=East", 1, 2],
    ]
    assert standings_csv(result).splitlines()[2].endswith(",1,2,'=East,1,0")
    assert "=East\nPlace  Team     Won  Lost  Unearned  Bonus" in standings_text(result, title="Pairs")
