import pytest
from django.test import Client

from leagues.models import Game
from tests.factories import PlayerFactory, UserFactory
from tests.sheets import SheetClient, page_text

pytestmark = pytest.mark.django_db


def change(sheet, action, position="", name=""):
    return sheet.client.post(
        sheet.url("sheet_bowlers"), {"action": action, "position": position, "name": name}
    )


def test_a_late_bowler_catches_up():
    sheet = SheetClient.start("Ann").bowl("xx")
    head = sheet.state.head
    change(sheet, "add", name=" Ben ")
    assert sheet.send("x", follows=head).status_code == 409
    assert sheet.bowl("9-8-x").notations() == {"Ann": "X X X", "Ben": "9- 8-"}


def test_a_renamed_bowler_keeps_their_balls_and_stays_text():
    sheet = SheetClient.start("Ann").bowl("x")
    change(sheet, "rename", 1, '<b>"Anna"</b>')
    assert sheet.notations() == {'<b>"Anna"</b>': "X"}
    assert '<b>"Anna' not in sheet.client.get(sheet.url()).text


def test_a_bowler_who_leaves_is_skipped_and_can_come_back():
    sheet = SheetClient.start("Ann", "Ben").bowl("xx")
    change(sheet, "leave", 1)
    sheet.bowl("9-")
    assert "at least one bowler" in page_text(change(sheet, "leave", 2))
    change(sheet, "return", 1)
    assert sheet.bowl("7").notations() == {"Ann": "X 7", "Ben": "X 9-"}


def test_a_bowler_who_left_is_not_in_the_next_game_and_a_finished_game_is_kept():
    sheet = SheetClient.start("Ann", "Ben")
    change(sheet, "leave", 1)
    sheet.bowl("x" * 12)
    assert "has finished this game" in page_text(change(sheet, "leave", 2))
    assert sheet.bowl(["next"]).notations() == {"Ben": ""}


def test_a_thirteenth_bowler_is_refused_with_the_name_kept():
    response = change(SheetClient.start(*"ABCDEFGHIJKL"), "add", name="Mo")
    assert "at most 12" in response.text
    assert 'value="Mo"' in response.text


def test_a_signed_in_bowler_can_count_their_row_as_practice():
    me, client = PlayerFactory(account=UserFactory()), Client()
    client.force_login(me.account)
    sheet = SheetClient.start("Me", "Ben", client=client).bowl("x" * 24)
    change(sheet, "claim", 1)
    assert Game.objects.get(player=me).total == 300
    assert "already on this sheet" in page_text(change(sheet, "claim", 2))
    assert "cannot be changed here" in page_text(change(sheet, "rename", 1, "Someone"))
    change(sheet, "disown", 1)
    assert not me.games.exists()
    assert sheet.game(1).total == 300
