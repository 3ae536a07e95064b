import pytest

from tests.copies import built_once
from tests.pots import offer, terms
from tests.seasons import generated_season


@pytest.fixture
@built_once
def season(db):
    """Four teams of four. Week 1 is bowled and closed, and week 2 is to come."""
    season = generated_season(teams=4, size=4, weeks=2, bowled=1)
    offer(season, terms(), terms("high", 200, ("60%", "30%")))
    return season


@pytest.fixture
def bowlers(season):
    """The regulars' ids, team by team."""
    regulars = season.registrations.exclude(team=None).order_by("team__number", "position")
    return list(regulars.values_list("player", flat=True))
