"""A change says what it does to awards, to matches that are bowled, and to the next season's averages."""

import pytest

from leagues.core.queries.replays import season_result
from leagues.core.services.actors import COMMAND_LINE
from leagues.models import Registration, Season
from leagues.nights.services import closing
from leagues.setup.services import rosters
from leagues.setup.services.seasons import start_next_season
from tests.factories import FIRST_NIGHT, MatchFactory, doubles_season
from tests.leagues.nights.paper import apply_preview, enter, grid_fields, grid_url, match_of
from tests.writes import ASKED, preview_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def season(client, secretary):
    """Ann has bowled 150, 140 and 160, and the next season has begun with her 150."""
    season = doubles_season(league__secretary=secretary)
    enter(match_of(season))
    start_next_season(season=season, name="Spring", with_substitutes=True, actor=COMMAND_LINE)
    client.force_login(secretary)
    return season


def ann_in_spring():
    return Registration.objects.get(season__name="Spring", player__name="Ann")


def correct(client, season, score="240"):
    return client.post(grid_url(match_of(season)), grid_fields(match_of(season), [score]))


def test_a_correction_lists_the_awards_that_change_hands(client, season):
    closing.close_week(week=season.weeks.get(), actor=COMMAND_LINE)
    preview = correct(client, season)
    awards = preview.context["preview"].consequences[season].awards
    assert "Scratch game, 1st place: Ben (180), Dev (180) → Ann (240)" in map(str, awards)
    assert "Ann (240)" in preview.text


@pytest.mark.parametrize("is_closed", [True, False])
@pytest.mark.parametrize(("answer", "average"), [({"carry_forward": "on"}, 180), ({}, 150)])
def test_a_final_average_is_carried_forward_if_that_is_wanted(client, season, is_closed, answer, average):
    if is_closed:
        closing.close_week(week=season.weeks.get(), actor=COMMAND_LINE)
    preview = correct(client, season)
    [carry] = preview.context["preview"].carries
    assert [str(each) for each in carry.averages] == ["Ann, entering average: 150 → 180"]
    assert 'name="carry_forward"' in preview.text
    apply_preview(client, preview, **answer)
    assert season_result(season).bowler(ann_in_spring().player_id).average == 180
    assert ann_in_spring().entering_average == average


def test_the_offer_shows_what_would_follow_in_the_next_season(client, season):
    spring = Season.objects.get(name="Spring")
    enter(MatchFactory(week__season=spring, week__date=FIRST_NIGHT.replace(2027), teams=spring.teams.all()))
    closing.close_week(week=spring.weeks.get(), actor=COMMAND_LINE)
    preview = correct(client, season)
    [carry] = preview.context["preview"].carries
    assert "Ann, handicap, week 1: 63 → 36" in map(str, carry.consequences)
    apply_preview(client, preview, carry_forward="on")
    line = spring.changes.first()
    assert (line.summary, line.is_revertible) == (
        "Carried forward from Autumn 2026: Ann, entering average: 150 → 180",
        True,
    )


def test_an_entering_average_that_the_secretary_chose_is_left_alone(season):
    Registration.objects.filter(pk=ann_in_spring().pk).update(entering_average=155)
    enter(match_of(season), ["240"], actor=ASKED)
    assert ann_in_spring().entering_average == 155


def test_an_archived_next_season_is_mentioned_but_not_changed(client, season):
    Season.objects.filter(name="Spring").update(is_archived=True)
    preview = correct(client, season)
    assert ("Spring is archived" in preview.text, 'name="carry_forward"' in preview.text) == (True, False)
    apply_preview(client, preview, carry_forward="on")
    assert (season.games.filter(total=240).count(), ann_in_spring().entering_average) == (1, 150)


def confirm(bowler, average, actor):
    closing.confirm_substitute(registration=bowler, entering_average=average, actor=actor)


def edit(bowler, average, actor):
    values = {"team": bowler.team, "entering_average": average}
    rosters.update_bowler(registration=bowler, name="Ann", values=values, actor=actor)


@pytest.mark.parametrize("change", [confirm, edit])
def test_an_average_that_reverses_tonights_match_is_shown_first(change):
    season = doubles_season()
    enter(match_of(season))
    ann = season.registrations.get(player__name="Ann")
    preview = preview_of(lambda actor: change(ann, 220, actor))
    assert [str(each) for each in preview.consequences[season].results] == [
        "Pin Pals v Alley Cats, points, week 1: 3–1 → 0–4"
    ]
    assert not preview.needs_reason
    change(ann, 151, ASKED)
    assert season.registrations.get(pk=ann.pk).entering_average == 151
