import pytest

from leagues.reports.printout.leaders import achievement_lines
from leagues.rules.season.replay import replay
from tests.seasons import generated_file


def lines(teams=20, week=4, **rules):
    result = replay(generated_file(teams=teams, size=5, weeks=4, rules=rules).facts)
    games = [total for nights in result.nights.values() for night in nights for total in night.totals]
    return dict(line.split(": ") for line in achievement_lines(result, week, {})), games


def test_the_report_lists_the_lowest_round_game_that_is_rare():
    listed, games = lines()
    [least] = [int(title.split()[0]) for title in listed if title[0].isdigit() and title.endswith(" game")]
    assert sum(game >= least for game in games) <= len(games) / 50 < sum(game >= least - 10 for game in games)
    assert not listed.keys() & {"600 series", "Personal best game"}


@pytest.mark.parametrize(
    ("rules", "titles"),
    [
        ({"honour_games": [210]}, {"210 game"}),
        ({"rare_achievements": False}, {"200 game", "600 series", "Personal best game"}),
    ],
)
def test_a_leagues_own_choice_stands(rules, titles):
    assert titles <= lines(teams=10, **rules)[0].keys()
