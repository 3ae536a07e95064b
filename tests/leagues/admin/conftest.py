import pytest

from tests.copies import built_once
from tests.factories import UserFactory, doubles_season
from tests.leagues.standings.history import bowl


@pytest.fixture
@built_once
def season(secretary):
    season = doubles_season(weeks=2, league__secretary=secretary)
    bowl(season, Ann=["X 7/ 9- X -8 8/ F6 X X X81", 150, 150])
    return season


@pytest.fixture
def client(client, secretary):
    client.force_login(secretary)
    return client


@pytest.fixture
def administrator(client):
    """Signs the client in as one."""
    user = UserFactory(administrator=True)
    client.force_login(user)
    return user
