"""The rules that a sheet's figures show. What is found must be true, and the truth must be on offer."""

import pytest

from leagues.moving.comparison.report import compare
from leagues.moving.draft.handicaps import find_book_games, find_drop_limit
from leagues.moving.draft.night import find_games, find_team_size
from leagues.moving.draft.periods import Split
from leagues.moving.draft.points import find_points, points_of
from leagues.moving.draft.season import result_of
from leagues.rules.season.replay import replay
from leagues.rules.settings import Rules
from tests.leagues.moving.readings import reading_of
from tests.seasons import generated_file

MATCH_POINTS = {"individual_game_points": 1, "individual_series_points": 1}


def season(weeks=6, **options):
    return replay(generated_file(weeks=weeks, **options).facts)


@pytest.mark.parametrize(("games", "size", "week"), [(3, 4, 1), (3, 5, 2), (4, 3, 6), (2, 2, 6), (1, 1, 4)])
def test_the_games_and_the_lineup(games, size, week):
    sheet = reading_of(season(week, size=size, rules={"games_per_night": games}), week)
    assert find_games(sheet, week).settings == {"games_per_night": games}
    assert find_team_size(sheet, week, Rules(games_per_night=games)).settings == {"team_size": size}


def test_a_roster_is_not_taken_for_the_lineup():
    sheet = reading_of(season(size=3, substitutes=8), 6)
    for at, bowler in enumerate(sheet.teams.pop().bowlers):
        sheet.teams[at % 4].bowlers.append(bowler)
    assert find_team_size(sheet, 6, Rules()).found == "3"


def test_games_of_part_of_a_season_settle_nothing():
    sheet = reading_of(season(), 6)
    assert (find_games(sheet, 20).found, find_team_size(sheet, 20, Rules()).found) == ("", "")


@pytest.mark.parametrize(
    ("settings", "printed", "is_settled"),
    [
        ({}, ("won", "lost"), True),
        ({"game_points": 2}, ("won",), True),
        ({"game_points": 2, "series_points": 2, **MATCH_POINTS}, ("won", "lost"), True),
        ({"game_points": 2, "series_points": 0}, ("won", "lost"), False),
    ],
)
def test_the_points_on_offer(settings, printed, is_settled):
    result = season(rules=settings)
    finding = find_points(reading_of(result, 6, year=printed), 6, Rules())
    assert points_of(result.rules) in finding.options.values()
    assert finding.settings == (points_of(result.rules) if is_settled else {})


def test_points_that_make_no_whole_number_a_week_are_asked_about():
    assert find_points(reading_of(season(), 6), 7, Rules()).found == ""


@pytest.mark.parametrize("marks_books", [True, False])
@pytest.mark.parametrize(("week", "found"), [(4, "12 games"), (2, "")])
def test_how_long_a_book_average_holds(week, found, marks_books):
    result = season(week, teams=10, rules={"entering_average_games": 12})
    finding = find_book_games(reading_of(result, week, marks_books=marks_books), result.rules)
    assert (finding.found, "12 games" in finding.options) == (found, True)


def test_averages_that_a_drop_limit_holds_up_stay_as_they_are():
    result = season(teams=10, rules={"drop_limit": 5})
    sheet = reading_of(result, 6)
    finding = find_drop_limit(sheet, result.rules)
    assert (finding.found, finding.options["5 pins"]) == ("", {"drop_limit": 5})
    assert compare(sheet, result_of(sheet, result.rules, Split()), 6).differing == []
    assert find_drop_limit(reading_of(season(), 6), Rules()) is None
