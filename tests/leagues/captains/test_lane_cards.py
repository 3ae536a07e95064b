"""A lane card has no Confirm button, so no match waits for one."""

import pytest

from leagues.core.services.links import team_links
from leagues.models import Match
from tests.captains import CaptainClient, bowl_tonight
from tests.leagues.captains.test_confirming import state, week_page
from tests.leagues.nights.paper import NIGHT, enter
from tests.seasons import generated_season
from tests.sheets import SheetClient

pytestmark = pytest.mark.django_db


def bowl(match, boxes):
    """Store balls as a lane card would, without the seconds that sending each would take."""
    enter(match, dict.fromkeys(boxes, "9-" * 10))


def test_a_match_on_two_lane_cards_closes_with_the_confirmed_ones(match, secretary):
    team_links(list(match.week.season.teams.all()))
    for side in (1, 2):
        SheetClient.captain(match, side)
    bowl(match, range(11))
    assert state(match)[0] == "missing"
    bowl(match, [11])
    page = week_page(match, secretary)
    assert "Pin Pals and Alley Cats scored by lane card" in page.text
    assert "Closed 1 confirmed match" in page.submit(route="close_confirmed").text


def test_a_team_with_its_link_still_confirms_the_scores_from_a_card(match):
    bowl(match, range(6))
    away = CaptainClient(match, 2).fill(NIGHT[6:])
    assert state(match) == ("handed in", ["Alley Cats"])
    away.confirm()
    assert state(match) == ("confirmed", [])
    enter(match, {0: "91"})
    away.look().confirm()
    assert state(match) == ("confirmed", [])


def test_a_captain_who_types_the_other_teams_score_cannot_confirm_it_alone(match):
    bowl(match, range(5))
    away = CaptainClient(match, 2).fill(NIGHT[6:])
    away.type("Ben", 3, 100)
    away.confirm()
    assert state(match) == ("handed in", ["Pin Pals"])


def test_a_captain_who_scores_ball_by_ball_from_the_team_link_confirms(match):
    home = CaptainClient(match)
    home.client.get(home.url("totals_to_sheet"))
    bowl(match, range(12))
    assert state(match) == ("handed in", ["Pin Pals"])


def test_a_team_that_did_not_come_is_not_waited_for(match):
    enter(match, ["9-" * 10] * 6 + ["a"] * 6)
    assert state(match) == ("confirmed", [])


def test_a_bye_on_a_lane_card_waits_for_nobody():
    season = bowl_tonight(generated_season(teams=3, size=1, weeks=1, bowled=0))
    bye = next(each for each in Match.objects.filter(week__season=season) if each.sides.count() == 1)
    bowl(bye, range(3))
    assert state(bye) == ("confirmed", [])
