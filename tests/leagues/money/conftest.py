import pytest
from django.urls import reverse

from leagues.rules.money.facts import PlacePrize, PrizeList
from tests.books import enter_line, start_books
from tests.copies import built_once
from tests.factories import UserFactory, doubles_season
from tests.leagues.nights.paper import enter, match_of, player_named
from tests.site.tabs import Tab


@pytest.fixture
@built_once
def season(secretary):
    """Three weeks of doubles at $20 a night, the first of them bowled."""
    season = start_books(doubles_season(weeks=3, league__secretary=secretary))
    enter(match_of(season))
    return season


@pytest.fixture
def treasurer(season, client):
    """A browser that is signed in as one."""
    user = UserFactory(username="tess")
    season.league.treasurers.add(user)
    client.force_login(user)
    return client


@pytest.fixture
def finished(season):
    """Pin Pals win $10 and 9 of the 12 points. Ann has paid up, Ben owes $20, and the others owe it all."""
    start_books(season, prizes=PrizeList([PlacePrize(1000)]))
    for week in (2, 3):
        enter(match_of(season, week))
    enter_line(season, "payment", 6000, player_named("Ann").pk)
    enter_line(season, "payment", 4000, player_named("Ben").pk)
    return season


@pytest.fixture
def page(season, treasurer):
    """Opens one of the season's pages as the treasurer."""
    return lambda route, *arguments: Tab(treasurer, reverse(route, args=[season.slug, *arguments]))
