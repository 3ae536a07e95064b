from string import ascii_lowercase

import pytest
from django.urls import reverse

from leagues.models import Player, Tournament
from leagues.tournaments.queries.results import result_of
from tests.factories import LeagueFactory, RegistrationFactory
from tests.site.tabs import Tab

NAMES = [f"Ann {letter.upper()}{letter * 5}" for letter in ascii_lowercase[:24]]
PASTE = "\n".join(f"{name}, {150 + number}" for number, name in enumerate(NAMES))


@pytest.fixture
def start(client, secretary):
    client.force_login(secretary)
    return lambda **typed: Tab(client, reverse("tournament_create")).fill(name="Friday Sweeper", **typed)


def test_a_sweeper_goes_from_one_paste_to_lane_cards_and_a_double_tap_makes_one(start, secretary):
    sending = start(text=PASTE, first_lane="5", last_lane="10")
    cards = reverse("event_lane_cards", args=["friday-sweeper", "singles"])
    assert [sending.post().url, sending.post().url] == [cards, cards]
    assert NAMES[-1] in Tab(sending.client, cards).text
    facts = result_of(secretary.tournaments.get(is_public=False)).facts
    entered = [(facts.bowlers[entry.bowlers[0]], entry.lane) for entry in facts.events[0].entries]
    assert [(bowler.name, bowler.average, lane) for bowler, lane in entered] == [
        (name, 150 + number, 5 + number // 4) for number, name in enumerate(NAMES)
    ]
    assert Tournament.objects.get().events.get().lanes.count() == 6
    assert "no cash line" in Tab(sending.client, reverse("tournament_manage", args=["friday-sweeper"])).text


def test_with_no_paste_it_lands_on_manage_with_the_secretarys_usual_settings(start, secretary):
    LeagueFactory(secretary=secretary, time_zone="Asia/Tokyo", paper="a4")
    assert "Next: take entries" in start(preset="city", currency="JPY").send().text
    assert Tournament.objects.values_list("time_zone", "paper", "decimals").get() == ("Asia/Tokyo", "a4", 0)


def test_a_paste_of_teams_says_how_to_enter_them_in_the_other_events(start):
    teams = "\n".join(PASTE.splitlines()[:4])
    assert "the same bowlers in Doubles and Singles" in start(preset="city", text=teams).send().text


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ({"text": PASTE, "last_lane": "1"}, "lane 1: a lane can have at most 16"),
        ({"text": "Ann Lee, 150\nBo Diaz, 160", "preset": "baker"}, "an entry in Baker teams needs 5"),
        ({"first_lane": "13"}, "cannot be before the first"),
    ],
)
def test_nothing_is_stored_unless_all_of_it_can_be(start, typed, told):
    assert told in start(**typed).send().text
    assert (Tournament.objects.count(), Player.objects.count()) == (0, 0)


def test_a_bowler_whom_the_site_may_know_is_asked_about_first(start, secretary):
    known = RegistrationFactory(player__name="Ann Lee", season__league__secretary=secretary).player
    asked = start(text="Ann Lee, 150").send()
    assert ("Nothing is saved yet" in asked.text, Tournament.objects.count()) == (True, 0)
    asked.submit(name="Friday Sweeper")
    assert Tournament.objects.get().entrants.get().player == known
