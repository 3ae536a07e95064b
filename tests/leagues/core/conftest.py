import pytest
from django.test import Client
from django.urls import reverse

from leagues.core.services.actors import COMMAND_LINE
from leagues.nights.services.closing import close_week
from tests.copies import built_once
from tests.factories import UserFactory, doubles_season
from tests.leagues.nights.paper import enter, match_of
from tests.site.tabs import Tab


@pytest.fixture
@built_once
def season(db):
    """Four weeks of doubles, with the first two bowled and closed. An entering average lasts one night."""
    season = doubles_season(weeks=4, rules={"entering_average_games": 3})
    for number in (1, 2):
        enter(match_of(season, number))
        close_week(week=season.weeks.get(number=number), actor=COMMAND_LINE)
    return season


@pytest.fixture
def tab(season):
    """Opens a page, by its route, as one of the league's secretaries."""
    clients = {}

    def open_page(route, *arguments, who="sam"):
        if who not in clients:
            account = UserFactory(username=who, secretary=True)
            season.league.secretaries.add(account)
            clients[who] = Client()
            clients[who].force_login(account)
        return Tab(clients[who], reverse(route, args=arguments))

    return open_page
