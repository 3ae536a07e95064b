"""A rule changed in mid-season, on its page and wherever the rules are read."""

import datetime

import pytest
from django.urls import reverse

from leagues.core.queries.replays import season_result
from leagues.core.services.actors import COMMAND_LINE
from leagues.errors import Refused
from leagues.lanes.queries.live_match import score_live_match
from leagues.lanes.queries.sheets import find_sheet, load_sheet
from leagues.models import Season
from leagues.nights.services.reverting import revert
from leagues.rules.match.recap_boxes import score_draft
from leagues.setup.services.rule_changes import change_rules
from leagues.setup.services.schedule import add_week, remove_week
from leagues.setup.services.seasons import start_next_season
from tests.factories import doubles_season
from tests.leagues.nights.paper import enter, match_of, points_of
from tests.site.tabs import Tab

VOTE = COMMAND_LINE.because("League vote")


@pytest.fixture
def season(db):
    return doubles_season(weeks=3)


@pytest.fixture
def tab(season, client, secretary):
    season.league.secretaries.add(secretary)
    client.force_login(secretary)
    return lambda route, *arguments: Tab(client, reverse(route, args=arguments))


def change(season, week, **settings):
    return change_rules(season_id=season.pk, settings=settings, from_week=week, actor=VOTE)


def stored(season):
    return Season.objects.get(pk=season.pk).rule_changes


def test_before_anything_is_bowled_it_asks_nothing(season, tab):
    page = tab("season_rules", season.slug)
    assert "From which week" not in page.text
    page.submit(game_points="2")
    assert (season_result(season).facts.rules.game_points, stored(season)) == (2, [])


def test_a_change_asks_for_its_week_is_listed_and_can_be_taken_back(season, tab):
    first, second = match_of(season), match_of(season, 2)
    enter(first)
    enter(second)
    before = points_of(second)
    asked = tab("season_rules", season.slug).submit(game_points="2")
    assert "Choose the week in which this change starts" in asked.text
    preview = asked.submit(from_week=second.week_id)
    assert "Game points from week 2: 1 → 2" in preview.text
    preview.apply()
    assert (points_of(first), sum(points_of(second))) == ([3, 1], 7)
    for page in (tab("our_rules", season.slug), tab("match_working", second.pk, 1, "points", 0, 0)):
        assert "From week 2. Points for a game: 2 (before: 1)." in page.text

    tab("season_rules", season.slug).submit(undo="2").apply()
    assert (stored(season), points_of(second)) == ([], before)


def test_a_page_from_before_another_change_undoes_nothing(season, tab):
    enter(match_of(season))
    stale = tab("season_rules", season.slug)
    change(season, None, handicap_basis=200)
    told = stale.submit(vacancy_score="150", from_week=match_of(season, 2).week_id)
    assert (told.refusal, stored(season)) == ("stale", [])
    told.submit(vacancy_score="150").apply()
    assert stored(season) == [{"week": 2, "rules": {"vacancy_score": 150}}]


def test_replacing_a_later_change_and_matches_that_were_not_carried_in_are_asked_about(season, tab):
    change(season, 3, vacancy_score=150)
    season.teams.update(carried_won=4)
    change(season, None, absent_penalty=5)
    asked = tab("season_rules", season.slug).submit(vacancy_score="130", tie_breaks="matches_won")
    assert "replaces the change to “Vacancy score” from week 3" in asked.text
    assert "carried points in, but no matches won" in asked.text


def test_the_team_size_cannot_change_from_a_week(season):
    with pytest.raises(Refused, match="cannot change in mid-season"):
        change(season, 2, team_size=3)


def test_new_scoring_spares_earlier_balls_and_a_revert_fits_the_games_again(season):
    enter(match_of(season), ["X" * 12])
    logged = change(season, 2, scoring="no-tap-9")
    enter(match_of(season, 2), ["150"])
    scorings = season.games.order_by("date").values_list("scoring", flat=True).distinct()
    assert list(scorings.all()) == ["standard", "no-tap-9"]
    revert(change=logged, actor=VOTE)
    assert (set(scorings.all()), stored(season)) == ({"standard"}, [])


def test_a_revert_that_a_later_change_contradicts_is_refused(season):
    change(season, None, handicap_percent=0)
    logged = change(season, None, handicap_percent=80)
    change(season, 2, vacancy_handicap=20)
    with pytest.raises(Refused, match="from week 2, vacancy_handicap"):
        revert(change=logged, actor=VOTE)


def test_the_live_sheet_and_the_recap_grid_agree_with_the_replay(season):
    for week in (1, 2, 3):
        enter(last := match_of(season, week))
    score_live_match(load_sheet(find_sheet(last.sheet.key)))
    change(season, 2, average_floor=175, entering_average_games=3, handicap_percent=50)
    result = season_result(season)
    replayed = result.matches[last.pk]
    _, live = score_live_match(load_sheet(find_sheet(last.sheet.key)))
    for other in (live, score_draft(result, replayed.facts)):
        assert [score.in_force for side in other.sides for score in side.games[0].scores] == [
            score.in_force for side in replayed.sides for score in side.games[0].scores
        ]


def test_a_change_stays_with_its_week_and_the_next_season_begins_with_it(season):
    change(season, 3, vacancy_score=150)
    date = season.weeks.first().date + datetime.timedelta(1)
    added = add_week(season=season, date=date, is_position_round=False, actor=VOTE)
    assert stored(season)[0]["week"] == 4
    remove_week(week=added, actor=VOTE)
    assert stored(season)[0]["week"] == 3
    new = start_next_season(season=season, name="Next", with_substitutes=False, actor=VOTE)
    assert (new.rules["vacancy_score"], stored(new)) == (150, [])


def test_the_recaps_picker_has_the_averages_of_its_own_weeks_rules(season, tab):
    enter(match_of(season), ["100"] * 12)
    change(season, 2, entering_average_games=3)
    assert "Ann (avg 100)" in tab("recap_grid", match_of(season, 2).pk).text
