from datetime import date
from decimal import Decimal

import pytest
from django.urls import reverse

from leagues.core.services.actors import COMMAND_LINE
from leagues.errors import Refused
from leagues.nights.services.reverting import revert
from leagues.rules.terms import Terms
from leagues.setup.queries.schedule import position_fixtures
from leagues.setup.services.rule_changes import change_rules, change_terms
from leagues.setup.services.schedule import SchedulePlan, generate_schedule
from leagues.setup.services.seasons import start_next_season
from leagues.setup.services.teams import set_divisions
from tests.factories import WeekFactory, doubles_season
from tests.leagues.nights.paper import enter, match_of, points_of, texts_of
from tests.playoffs import singles_season
from tests.sheets import SheetClient
from tests.site.tabs import Tab

pytestmark = pytest.mark.django_db


def set_terms(season, week=1, **terms):
    return change_terms(week=season.weeks.get(number=week), terms=Terms(**terms), actor=COMMAND_LINE)


def test_double_points_are_previewed_once_the_week_has_results(client, secretary):
    client.force_login(secretary)
    season = doubles_season(league__secretary=secretary)
    enter(match_of(season))
    preview = Tab(client, reverse("edit_week", args=[season.slug, 1])).submit("terms", points_factor="2")
    assert "3–1 6–2" in preview.text
    preview.apply()
    assert points_of(match_of(season)) == [6, 2]
    working = Tab(client, reverse("match_working", args=[match_of(season).pk, 1, "points", 0, 0]))
    assert "6 of 8 points" in working.text
    assert "Its points are multiplied by 2." in working.text


def test_a_night_can_be_cut_short_but_never_loses_a_score():
    season = doubles_season(weeks=2)
    enter(match_of(season), ["150", "150", ""] * 4)
    with pytest.raises(Refused, match="drop scores of week 1"):
        set_terms(season, games=1)
    change = set_terms(season, games=2)
    assert (texts_of(match_of(season)), points_of(match_of(season))) == (["150"] * 8, [3, 0])
    assert len(texts_of(match_of(season, 2))) == 12
    revert(change=change, actor=COMMAND_LINE.because("The power came back"))
    assert texts_of(match_of(season)) == ["150", "150", ""] * 4


def test_a_no_tap_night_is_scored_so_on_its_live_sheet_whatever_the_season_becomes(client):
    season = doubles_season(weeks=2)
    set_terms(season, scoring="no-tap-9", games=1, in_averages=False, points_factor=Decimal(0))
    SheetClient.captain(match_of(season)).bowl("9" * 24)
    change_rules(
        season_id=season.pk, settings={"scoring": "current-frame", "games_per_night": 4}, actor=COMMAND_LINE
    )
    assert texts_of(match_of(season)) == ["300", "300", "", ""]
    sheet = Tab(client, reverse("sheet", args=[match_of(season).sheet.key])).text
    assert "Week 1 · No points · Not in averages · 1 game" in sheet
    with pytest.raises(Refused, match="ball by ball"):
        set_terms(season, games=1)


def test_a_new_schedule_keeps_each_weeks_terms():
    season = doubles_season(weeks=2)
    set_terms(season, 2, points_factor=Decimal(2))
    generate_schedule(
        season=season, plan=SchedulePlan(first_date=date(2026, 9, 8), weeks=3), actor=COMMAND_LINE
    )
    assert list(season.weeks.values_list("points_factor", flat=True)) == [1, 2, 1]


def test_divisions_shape_a_position_round_and_carry_into_next_season():
    season = singles_season(teams=6)
    teams = list(season.teams.values_list("pk", flat=True))
    names = ["East", "West", " east", "WEST", "East", "West"]
    set_divisions(season=season, divisions=dict(zip(teams, names, strict=True)), actor=COMMAND_LINE)
    fixtures = position_fixtures(WeekFactory(season=season, is_position_round=True))
    assert [[teams.index(team) + 1 for team in each.teams] for each in fixtures] == [[1, 3], [2, 4], [5, 6]]
    following = start_next_season(season=season, name="Next", with_substitutes=True, actor=COMMAND_LINE)
    assert list(following.teams.values_list("division", flat=True)) == ["East", "West"] * 3


def test_a_misspelt_division_is_questioned_where_divisions_have_rules(client, secretary):
    client.force_login(secretary)
    season = doubles_season(
        league__secretary=secretary, rules={"division_rules": {"Women": {"handicap_basis": 200}}}
    )
    page = Tab(client, reverse("edit_bowler", args=[season.slug, season.registrations.first().pk]))
    assert "Womem is a new division" in page.submit("save", division="Womem").text
    assert not page.submit("save", division="women").is_preview
    with pytest.raises(Refused, match="No bowler is in the division Men"):
        change_rules(
            season_id=season.pk, settings={"division_rules": {"Men": {"handicap_max": 9}}}, actor=COMMAND_LINE
        )
