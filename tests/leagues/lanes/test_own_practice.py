import pytest
from django.test import Client

from leagues.models import Game, Sheet
from tests.factories import PlayerFactory, UserFactory
from tests.site.tabs import Tab

pytestmark = pytest.mark.django_db


@pytest.fixture
def ann(client):
    player = PlayerFactory(name="Ann Lee", account=UserFactory())
    client.force_login(player.account)
    return player


def start(client, **typed):
    return Tab(client, "/").submit(route="home", **typed)


def test_the_start_form_offers_a_bowler_as_themself(client, ann):
    start(client, bowler_2="Ben")
    assert [(game.player == ann, game.player.is_guest) for game in Game.objects.order_by("position")] == [
        (True, False),
        (False, True),
    ]


def test_they_can_bowl_in_any_place(client, ann):
    start(client, bowler_1="Ben", bowler_3="ann  lee")
    assert ann.games.get().position == 2


def test_a_name_alone_claims_nothing(client, ann):
    start(client, own=None)
    start(Client(), bowler_1="Ann Lee")
    assert (Sheet.objects.count(), ann.games.count()) == (2, 0)


@pytest.mark.parametrize(
    ("typed", "told"),
    [({"bowler_1": "Annie"}, "No bowler is called Ann Lee"), ({"bowler_2": "Ann Lee"}, "Which one is you")],
)
def test_it_asks_when_it_cannot_tell_which_row_is_theirs(client, ann, typed, told):
    assert told in start(client, **typed).text
    assert not Sheet.objects.exists()


def test_an_account_with_two_bowlers_chooses(client, ann):
    tom = PlayerFactory(name="Tom Lee", account=ann.account)
    assert not Tab(client, "/").value("bowler_1")
    start(client, bowler_1="Tom Lee", bowler_2="Ann Lee", own=[tom.pk])
    assert (tom.games.count(), ann.games.count()) == (1, 0)


def test_a_page_from_before_signing_out_says_so(client, ann):
    page = Tab(client, "/")
    client.logout()
    assert "no longer signed in as that bowler" in page.submit(route="home").text
    assert not Sheet.objects.exists()
