import datetime

import pytest
from django.test import Client
from django.urls import reverse

from leagues.core.services.actors import COMMAND_LINE
from leagues.models import League, Player
from leagues.nights.services.match_changes import set_date
from tests.captains import bowl_tonight
from tests.factories import RegistrationFactory, UserFactory, doubles_season
from tests.leagues.nights.paper import enter, match_of, player_named
from tests.sheets import page_text
from tests.site.tabs import Tab

pytestmark = pytest.mark.django_db


@pytest.fixture
def season():
    rules = {"entering_average_games": 3}
    season = bowl_tonight(doubles_season(weeks=3, rules=rules, start_time=datetime.time(18, 30)), week=2)
    enter(match_of(season), ["180", "140", "160", "170", "160", "180", *["150"] * 6])
    return season


def as_me(name, client=None):
    return Tab(client or Client(), reverse("player", args=[player_named(name).pk])).submit()


def test_the_home_page_leads_with_the_next_match_and_the_last_result(season):
    text = as_me("Ann").text
    assert "Tonight, 6:30 p.m. Lanes 1–2 · Pin Pals v Alley Cats" in text
    assert "Average 160 Handicap 54 Team’s place 1st of 2" in text
    assert "180, 140, 160 . Pin Pals 4, Alley Cats 0." in text
    assert text.index("Tonight") < text.index("Who’s bowling?")


def test_tonights_handicap_holds_until_the_match_is_over(season):
    client = as_me("Ann").client
    enter(match_of(season, 2), ["280"])
    assert "Average used tonight 160 Season average 190 Handicap 54" in page_text(client.get("/"))
    enter(match_of(season, 2), ["280"] * 12)
    text = page_text(client.get("/"))
    assert ("Tonight" in text, "Average 220 Handicap 0" in text) == (False, True)


def test_a_postponed_match_is_not_next_until_it_has_a_date(season):
    client, match = as_me("Ann").client, match_of(season, 2)
    set_date(match_id=match.pk, date=None, postponed=True, actor=COMMAND_LINE)
    later = match_of(season, 3).week.date
    assert f"{later:%a} {later.day} {later:%b}, 6:30" in page_text(client.get("/"))
    assert "Postponed Week 2, v Alley Cats" in page_text(client.get("/"))
    moved = match.week.date + datetime.timedelta(2)
    set_date(match_id=match.pk, date=moved, postponed=True, actor=COMMAND_LINE)
    assert f"{moved:%a} {moved.day} {moved:%b} Lanes" in page_text(client.get("/"))


def test_each_league_has_its_card_and_a_private_one_is_not_opened_by_choosing(season):
    ann = player_named("Ann")
    for name, is_public in {"Owls": True, "Secret": False}.items():
        RegistrationFactory(player=ann, season__league__name=name, season__league__is_public=is_public)
    home = as_me("Ann")
    assert (home.text.count("Average"), "Ann · Owls" in home.text, "Secret" in home.text) == (2, True, False)
    League.objects.update(is_public=False)
    assert "Ann" not in page_text(home.client.get("/"))


def test_it_is_this_devices_alone_and_can_be_taken_back(season):
    client = as_me("Ann").client
    assert "Tonight" not in page_text(Client().get("/"))
    assert "Tonight" not in as_me("Ann", client).text


def test_it_follows_a_merge_and_survives_a_damaged_cookie(season):
    client = Client()
    old = Player.objects.create(name="Anne", merged_into=player_named("Ann"))
    client.cookies["me"] = f"x.{'9' * 40}.{old.pk}"
    assert "Ann · " in page_text(client.get("/"))


def test_a_signed_in_bowler_need_not_choose(season, client):
    account = UserFactory()
    Player.objects.filter(name="Ben").update(account=account)
    client.force_login(account)
    assert "Ben · " in page_text(client.get("/"))
