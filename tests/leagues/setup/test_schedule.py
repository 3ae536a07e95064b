from collections import Counter
from datetime import timedelta

import pytest

from leagues.core.queries.replays import season_result
from leagues.core.services.actors import COMMAND_LINE
from leagues.core.services.lineups import ensure_lineups
from leagues.errors import Refused
from leagues.models import Game, Match, Sheet
from leagues.rules.season.calendar import week_in_hand
from leagues.rules.season.schedule import Fixture
from leagues.setup.queries.schedule import fixtures_of
from leagues.setup.services import pairings, schedule
from tests.factories import FIRST_NIGHT, SeasonFactory, TeamFactory
from tests.seasons import generated_season

pytestmark = pytest.mark.django_db
WEEK = timedelta(weeks=1)


def scheduled(teams=4, weeks=3, **plan):
    season = SeasonFactory()
    TeamFactory.create_batch(teams, season=season)
    generate(season, weeks=weeks, **plan)
    return season


def generate(season, first_date=FIRST_NIGHT, **plan):
    schedule.generate_schedule(
        season=season, plan=schedule.SchedulePlan(first_date=first_date, **plan), actor=COMMAND_LINE
    )


def fixtures(season, number):
    return list(fixtures_of(season.weeks.get(number=number)).values())


def pair(season, number, new):
    pairings.set_pairings(week=season.weeks.get(number=number), fixtures=new, actor=COMMAND_LINE)


def update(season, number, **changes):
    week = season.weeks.get(number=number)
    values = {"date": week.date, "move_later": False, "is_position_round": False, "restarts": False}
    schedule.update_week(week=week, **values | changes, actor=COMMAND_LINE)


def add(season, date, is_position_round=False):
    return schedule.add_week(
        season=season, date=date, is_position_round=is_position_round, actor=COMMAND_LINE
    )


def remove(season, number):
    schedule.remove_week(week=season.weeks.get(number=number), actor=COMMAND_LINE)


def column(season, name):
    return list(season.weeks.values_list(name, flat=True))


def test_a_schedule_has_byes_holidays_position_rounds_and_halves():
    season = scheduled(5, 6, first_lane=11, holidays=[FIRST_NIGHT + WEEK], position_rounds=[3], restarts=[4])
    assert column(season, "date") == [FIRST_NIGHT + WEEK * later for later in (0, 2, 3, 4, 5, 6)]
    assert column(season, "segment") == [1, 1, 1, 2, 2, 2]
    assert fixtures(season, 3) == []
    every = [fixture for number in range(1, 7) for fixture in fixtures(season, number)]
    assert {fixture.lane for fixture in every} == {11, 13, 15}
    assert Counter(len(teams) for teams in {frozenset(fixture.teams) for fixture in every}) == {2: 10, 1: 5}


def test_a_schedule_needs_two_teams():
    with pytest.raises(Refused, match="two teams"):
        scheduled(1)


def test_making_it_again_keeps_the_weeks_in_use():
    season = generated_season(weeks=4, bowled=1, under_way=True)
    games, late = set(season.games.values_list("pk", "total")), TeamFactory(season=season)
    for plan in ({"weeks": 2}, {"weeks": 61}, {"weeks": 5, "first_date": FIRST_NIGHT}):
        with pytest.raises(Refused):
            generate(season, **plan)
    generate(season, FIRST_NIGHT + 2 * WEEK, weeks=5)
    assert set(season.games.values_list("pk", "total")) == games
    assert sorted(late.sides.values_list("match__week__number", flat=True)) == [3, 4, 5]
    assert Sheet.objects.count() == Match.objects.count()


def test_moving_weeks_moves_their_games_but_not_a_make_up():
    season = generated_season(weeks=3, bowled=2)
    make_up, later = season.weeks.get(number=1).matches.first(), FIRST_NIGHT + 10 * WEEK
    Match.objects.filter(pk=make_up.pk).update(date=later)
    with pytest.raises(Refused, match="cannot come after week 2"):
        update(season, 1, date=FIRST_NIGHT + 2 * WEEK)
    with pytest.raises(Refused, match="cannot come before week 1"):
        update(season, 2, date=FIRST_NIGHT - WEEK)
    update(season, 1, date=FIRST_NIGHT + 2 * WEEK, move_later=True)
    assert column(season, "date") == [FIRST_NIGHT + WEEK * weeks for weeks in (2, 3, 4)]
    for date, match, week_date in Game.objects.values_list("date", "side__match", "side__match__week__date"):
        assert date == (later if match == make_up.pk else week_date)


def test_points_restart_where_they_are_told_to():
    season = scheduled(weeks=4, restarts=[4])
    update(season, 2, restarts=True)
    assert column(season, "segment") == [1, 2, 2, 3]
    update(season, 4)
    assert column(season, "segment") == [1, 2, 2, 2]


def test_a_bowled_match_can_change_lanes_but_not_teams():
    season = generated_season(weeks=1)
    before, ((_, (a, b)), (_, (c, d))) = season_result(season).standings(), fixtures(season, 1)
    pair(season, 1, [Fixture(7, (b, a)), Fixture(5, (c, d))])
    assert fixtures(season, 1) == [(5, (c, d)), (7, (b, a))]
    with pytest.raises(Refused, match="has scores"):
        pair(season, 1, [Fixture(1, (a, c)), Fixture(3, (b, d))])
    assert season_result(season).standings() == before


def test_unbowled_matches_are_paired_again_but_never_impossibly():
    season = scheduled()
    a, b, c, d = season.teams.values_list("pk", flat=True)
    ensure_lineups(Match.objects.filter(week__number=1).first())
    for fault, new in {
        "twice": [Fixture(1, (a, b)), Fixture(3, (a, c))],
        "both need lane 2": [Fixture(1, (a, b)), Fixture(2, (c, d))],
        "no longer in": [Fixture(1, (TeamFactory().pk,))],
    }.items():
        with pytest.raises(Refused, match=fault):
            pair(season, 1, new)
    pair(season, 1, [Fixture(1, (a,)), Fixture(3, (b,))])
    assert (fixtures(season, 1), Game.objects.count()) == ([(1, (a,)), (3, (b,))], 0)
    season.weeks.update(is_closed=True)
    with pytest.raises(Refused, match="closed"):
        pair(season, 1, [])


def test_weeks_are_added_and_removed_around_those_in_use():
    season = generated_season(weeks=3, bowled=1)
    with pytest.raises(Refused, match="must come after"):
        add(season, FIRST_NIGHT - WEEK)
    with pytest.raises(Refused, match="cannot be removed"):
        remove(season, 1)
    season.weeks.update(is_closed=False)
    with pytest.raises(Refused, match="has scores"):
        remove(season, 1)
    assert add(season, FIRST_NIGHT + timedelta(2), is_position_round=True).number == 2
    assert add(season, FIRST_NIGHT + 9 * WEEK).matches.count() == 2
    remove(season, 3)
    assert column(season, "number") == [1, 2, 3, 4]
    assert column(season, "date") == [FIRST_NIGHT + timedelta(days) for days in (0, 2, 14, 63)]


def test_removing_a_week_never_renumbers_one_in_use():
    season = scheduled()
    season.weeks.filter(number=3).update(is_closed=True)
    remove(season, 2)
    assert column(season, "number") == [1, 3]


@pytest.mark.parametrize("later", [5, 99])
def test_sixty_weeks_is_the_most(later):
    with pytest.raises(Refused, match="at most 60"):
        add(scheduled(2, 60), FIRST_NIGHT + later * WEEK)


def test_a_position_round_is_set_once_from_the_standings_before_it():
    season = generated_season(teams=5, weeks=2)
    week = add(season, FIRST_NIGHT + 2 * WEEK, is_position_round=True)
    a, b, c, d, e = (line.team.id for line in season_result(season).standings())
    pairings.set_position_round(week=week, actor=COMMAND_LINE)
    assert fixtures(season, 3) == [(1, (a, b)), (3, (c, d)), (5, (e,))]
    season.teams.filter(pk=e).update(carried_won=100)
    update(season, 3, is_position_round=True)
    with pytest.raises(Refused, match="already set"):
        pairings.set_position_round(week=week, actor=COMMAND_LINE)
    pairings.set_position_round(week=week, actor=COMMAND_LINE, again=True)
    assert fixtures(season, 3) == [(1, (e, a)), (3, (b, c)), (5, (d,))]
    with pytest.raises(Refused, match="not a position round"):
        pairings.set_position_round(week=season.weeks.first(), actor=COMMAND_LINE)


@pytest.mark.parametrize(("closed", "current"), [(0, 2), (2, 3), (3, None)])
def test_the_week_in_hand_is_the_one_left_to_close_or_bowl(closed, current):
    season = generated_season(weeks=3, bowled=2)
    season.weeks.update(is_closed=False)
    season.weeks.filter(number__lte=closed).update(is_closed=True)
    week = week_in_hand(season_result(season))
    assert (week and week.number) == current
