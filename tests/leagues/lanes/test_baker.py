import json

import pytest
from django.test import Client
from django.urls import reverse

from leagues.core.services.links import watch_link
from leagues.lanes.views.controls import controls
from leagues.models import BakerTurn, Game, Player
from tests.baker import ball_of, frames_of, id_of, start_baker, team_page
from tests.factories import PlayerFactory, UserFactory
from tests.leagues.exchange.importing import imported
from tests.sheets import SheetClient
from tests.site.tabs import Tab

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ({}, "Enter at least one bowler’s name."),
        ({"bowler_1": "Ann"}, "Team 1: a Baker team has from 2 to 8 bowlers, not 1."),
        ({"bowler_1": "Ann\nBen", "team_2": "Owls"}, "Owls: a Baker team has from 2 to 8 bowlers, not 0."),
        ({"bowler_1": "Ann\nBen", "bowler_2": "Cy\nann"}, "Two bowlers are called ann."),
    ],
)
def test_a_start_that_cannot_be_right_stores_nothing(client, typed, told):
    assert told in Tab(client, "/baker/").submit(scoring="standard", **typed).text
    assert not Player.objects.exists()


def test_a_substitute_comes_in_for_a_second_ball_and_undo_takes_them_out():
    sheet = start_baker("Ann,Ben", "Cy,Di,Ed").bowl("xx7")
    assert "Ben (Team 1), frame 2, ball 2" in sheet.text()
    form = team_page(sheet).fill("substitute", name="Zed")
    form.send()
    assert "Zed (Team 1), frame 2, ball 2" in form.send().text
    turns = json.loads(controls(sheet.state, 1).turns)
    assert [name[:3] for name in turns["games"]["1"][0]["whose"][1]] == ["Ben", "Zed", "Zed"]
    assert turns["newGame"][0]["whose"][:2] == [["Ann (Team 1)"], ["Zed (Team 1)"]]
    assert "Ann 1 1 0 100% Ben 0 0 0 – Zed 1 0 1 100% Cy 1 1 0 100%" in sheet.bowl("/").text()
    assert "Team 1, game 1, from frame 2, ball 2: Ben → Zed" in sheet.text("sheet_history")

    sheet.bowl(["undo", "undo"])
    assert frames_of(sheet.game()) == ["Ann", "Ben"] * 5
    assert not Player.objects.filter(name="Zed").exists()


def test_the_next_game_begins_as_the_last_ended_and_can_be_given_another_order():
    sheet = start_baker("Ann,Ben").bowl("x" * 11)
    team_page(sheet).submit("substitute", name="Zed")
    sheet.bowl(["x", "next"])
    assert frames_of(sheet.game(number=2))[:2] == ["Ann", "Zed"]

    places = {"order-place_1": id_of("Ben"), "order-place_3": id_of("Ann")}
    old_page = team_page(sheet)
    team_page(sheet).submit("order", **places, **{"order-name": "Di"})
    assert frames_of(sheet.game(number=2))[:5] == ["Ben", "Zed", "Ann", "Di", "Ben"]
    assert "The order has changed" in old_page.submit("order").text
    assert "only one place" in team_page(sheet).submit("order", **{"order-place_2": id_of("Ben")}).text

    old_page = team_page(sheet)
    sheet.bowl("x")
    assert "has begun game 2" in old_page.submit("order").text
    sheet.bowl(["undo"] * 3)
    assert (Game.objects.count(), BakerTurn.objects.count()) == (1, 3)


def test_who_threw_a_ball_is_put_right_but_nobody_gets_two_places():
    sheet = start_baker("Ann,Ben", "Cy,Di").bowl("xxxx")
    typed = {"ball": ball_of(sheet.game(), 1, 1), "bowler": id_of("Ben")}
    assert "already has another place" in team_page(sheet).submit("substitute", **typed).text
    assert "cannot bowl for this team" in team_page(sheet).submit("substitute", bowler=id_of("Cy")).text
    assert "here already" in team_page(sheet).submit("substitute", name="cy").text
    team_page(sheet).submit("substitute", extent="one", **typed)
    assert frames_of(sheet.game())[:3] == ["Ben", "Ben", "Ann"]


def test_a_substitute_for_a_ball_that_has_since_been_undone_is_refused():
    sheet = start_baker("Ann,Ben").bowl("7")
    page = team_page(sheet)
    sheet.bowl(["undo"])
    assert "Frame 1 has changed" in page.submit("substitute", name="Zed").text
    assert not Player.objects.filter(name="Zed").exists()


def test_a_team_can_join_leave_and_come_back_but_is_nobodys_practice(client):
    client.force_login(PlayerFactory(account=UserFactory()).account)
    sheet = start_baker("Ann,Ben", client=client, own=None)
    team_page(sheet).submit("add", team="Owls", bowlers="Cy\nDi")
    Tab(client, sheet.url("sheet_bowlers")).submit("leave", position=2)
    sheet.bowl([*"x" * 12, "next"])
    Tab(client, sheet.url("sheet_bowlers")).submit("return", position=2)
    assert frames_of(sheet.game(2, 2))[:2] == ["Cy", "Di"]
    for action in ("add", "claim"):
        reply = client.post(sheet.url("sheet_bowlers"), {"action": action, "position": 1, "name": "Zed"})
        assert "under Order and substitutes" in reply.text


def test_a_bowlers_own_frames_are_on_their_page_and_in_no_other_figure(client):
    ann = PlayerFactory(name="Ann Quill", account=UserFactory(), is_junior=True)
    client.force_login(ann.account)
    sheet = start_baker("Ann Quill,Ben", client=client).bowl("x" * 12)
    own = reverse("player", args=[ann.pk])
    assert "Practice 5 5 0 100%" in Tab(client, own).text
    assert not ann.games.exists()

    watcher = SheetClient.by_link(watch_link(sheet.sheet))
    for name in ("sheet", "sheet_live", "sheet_download"):
        shown = watcher.client.get(sheet.url(name)).text
        assert "Ann Q." in shown
        assert "Quill" not in shown
    assert (watcher.client.get(sheet.url("sheet_baker")).status_code, Client().get(own).status_code) == (
        403,
        404,
    )

    team_page(sheet).submit("disown")
    assert "Baker games" not in Tab(client, own).text
    team_page(sheet).submit("rename", player=id_of("Ben"), name="Bea")
    team_page(sheet).submit("claim", player=id_of("Bea"))
    assert ann.baker_turns.get().place == 2


def test_the_download_imports_as_the_same_game():
    sheet = start_baker("Ann,Ben,Cy", team_1="Owls").bowl("09f/7")
    assert sheet.client.get(sheet.url("sheet_download")).status_code == 404
    team_page(sheet).submit("substitute", name="Zed")
    sheet.bowl("/" + "x" * 9)
    copy = imported(sheet.client.get(sheet.url("sheet_download")).content).games.get()
    assert (copy.is_baker, copy.player.name, copy.total) == (True, "Owls", sheet.game().total)
    assert frames_of(copy) == frames_of(sheet.game())
