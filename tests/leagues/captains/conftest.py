import pytest

from tests.captains import bowl_tonight
from tests.factories import doubles_season
from tests.leagues.nights.paper import match_of


@pytest.fixture
def match(secretary):
    """Tonight's, in the first of three weeks."""
    return match_of(bowl_tonight(doubles_season(weeks=3, league__secretary=secretary)))
