from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains

from leagues.core.queries.replays import season_result
from leagues.core.services.actors import COMMAND_LINE
from leagues.models import Game
from leagues.nights.services.closing import undecided
from leagues.nights.services.match_changes import set_date
from tests.factories import doubles_season
from tests.leagues.nights.paper import enter, match_of
from tests.sheets import SheetClient


@pytest.fixture
def today():
    return timezone.localdate()


@pytest.fixture
def season(client, secretary):
    client.force_login(secretary)
    return doubles_season(weeks=2, league__secretary=secretary, league__time_zone="UTC")


def postponed(season, night, *, to=None):
    """Week 1's match. Week 2 is the day after."""
    for week in season.weeks.all():
        week.date = night + timedelta(days=week.number - 1)
        week.save()
    set_date(match_id=match_of(season).pk, date=to, postponed=True, actor=COMMAND_LINE)
    return match_of(season)


def test_the_first_ball_puts_a_make_up_under_way_today_and_changes_no_later_week(client, season, today):
    match = postponed(season, today - timedelta(days=10))
    enter(match_of(season, 2))
    for side in (1, 2):
        SheetClient.captain(match, side).bowl("9-9-")
    match.refresh_from_db()
    assert (match.is_postponed, match.date) == (False, today)
    assert set(Game.objects.filter(side__match=match).values_list("date", flat=True)) == {today}
    assertContains(client.get(reverse("standings", args=[season.slug])), "If the night ended now")
    assert undecided(season_result(season).weeks[1]) == []
    assertContains(client.get(reverse("week", args=[season.slug, 2])), "Still open from earlier weeks")


@pytest.mark.parametrize(("days_ago", "agreed"), [(10, 9), (0, None), (-3, None), (400, None)])
def test_an_agreed_date_is_kept_and_today_is_used_only_if_it_can_be_a_make_up(
    season, today, days_ago, agreed
):
    night = today - timedelta(days=days_ago)
    date = agreed and night + timedelta(days=agreed)
    match = postponed(season, night, to=date)
    SheetClient.captain(match).bowl("9")
    match.refresh_from_db()
    assert (match.is_postponed, match.date) == (False, date)


def test_a_refused_ball_leaves_the_match_postponed(season, today):
    match = postponed(season, today - timedelta(days=10))
    SheetClient.captain(match).send("/")
    assert match_of(season).is_postponed
