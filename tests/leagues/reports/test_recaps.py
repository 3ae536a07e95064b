import pytest

from leagues.core.queries.replays import season_result
from leagues.core.services.lineups import ensure_lineups
from leagues.models import Game, HandicapOverride, Side
from leagues.reports.printout.recaps import build_recaps
from tests.factories import RegistrationFactory, doubles_season
from tests.reporting import bowled_season, change, tables

pytestmark = pytest.mark.django_db


def recap(season, week, team="1 · Pin Pals"):
    result = season_result(season)
    rows = tables(build_recaps(season, result, result.weeks[week]), "Lanes 1–2")[team]
    return {row[0]: " ".join(filter(None, row[1:])) for row in rows}


def test_averages_and_handicaps_are_those_in_force_that_night():
    season = bowled_season(rules={"entering_average_games": 3})
    assert recap(season, 1)["Ann"] == "150 63"
    filled = {name: figures for name, figures in recap(season, 2).items() if figures}
    assert filled == {"Ann": "163 51", "Ben": "173 42", "Handicap": "93 93 93 279"}


def test_a_lineup_that_is_set_replaces_the_roster():
    season = doubles_season()
    ensure_lineups(season.weeks.get().matches.get())
    sam = RegistrationFactory(season=season, player__name="Sam")
    change(season, Game.objects.filter(player__name="Ben"), player=sam.player)
    rows = recap(season, 1)
    assert (rows["Sam"], rows["Handicap"], "Ben" in rows) == ("new", "", False)


def test_vacancies_and_overrides_count_in_the_team_handicap():
    season = doubles_season()
    ann = season.registrations.get(player__name="Ann").player
    HandicapOverride.objects.create(
        side=Side.objects.get(number=1), player=ann, handicap=10, reason="Re-rated"
    )
    change(season, season.registrations.filter(player__name="Ben"), team=None)
    rows = recap(season, 1)
    assert (rows["Ann"], rows["Vacant"], rows["Handicap"]) == ("150 10", "120 90", "100 100 100 300")


def test_only_the_weaker_team_gets_a_difference_handicap():
    season = doubles_season(rules={"handicap_mode": "team-difference"})
    assert recap(season, 1)["Handicap"] == "18 18 18 54"
    assert recap(season, 1, "2 · Alley Cats")["Handicap"] == "0 0 0 0"
    change(season, season.registrations.filter(player__name="Dev"), entering_average=None)
    assert recap(season, 1)["Handicap"] == ""


@pytest.mark.parametrize(
    ("rules", "boxes"),
    [
        ({}, "G1 G2 G3 Total"),
        ({"individual_game_points": 1}, "G1 Pts G2 Pts G3 Pts Total"),
        ({"individual_series_points": 1}, "G1 G2 G3 Total Pts"),
    ],
)
def test_individual_points_have_boxes(rules, boxes):
    season = doubles_season(rules=rules)
    result = season_result(season)
    table = build_recaps(season, result, result.weeks[1]).sections[0].tables[0]
    assert table.headings[3:] == boxes.split()
    handicaps = next(row for row in table.shown if row[0] == "Handicap")
    assert [label for label, cell in zip(table.headings, handicaps, strict=True) if cell][1:] == [
        "G1",
        "G2",
        "G3",
        "Total",
    ]


def test_reserves_and_substitutes_are_listed_with_their_handicaps():
    season = doubles_season()
    team = season.teams.get(number=1)
    RegistrationFactory(season=season, player__name="Eve", team=team, position=9, entering_average=200)
    RegistrationFactory(season=season, player__name="Al Young", entering_average=120)
    RegistrationFactory(season=season, player__name="Sam New")
    result = season_result(season)
    printout = build_recaps(season, result, result.weeks[1])
    assert tables(printout, "Lanes")["Reserves"] == [["Eve", "200", "18", "Pin Pals"]]
    assert tables(printout, "Substitutes")[""] == [["Sam New", "new", ""], ["Al Young", "120", "90"]]


def test_a_scratch_league_has_no_handicap_row():
    assert "Handicap" not in recap(doubles_season(rules={"handicap_percent": 0}), 1)
