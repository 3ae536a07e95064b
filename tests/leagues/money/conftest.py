import pytest

from tests.books import start_books
from tests.factories import UserFactory, doubles_season
from tests.leagues.nights.paper import enter, match_of


@pytest.fixture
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
