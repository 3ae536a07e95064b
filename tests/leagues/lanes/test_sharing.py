import re

import pytest
from django.test import Client
from django.urls import reverse

from leagues.core.services.links import scoring_link, watch_link
from leagues.models import Sheet
from scoring import VARIANTS
from scoring.readers import read_games
from tests.factories import UserFactory
from tests.sheets import SheetClient, page_text

pytestmark = pytest.mark.django_db


def test_the_home_page_lists_this_browsers_games_only():
    sheet = SheetClient.start("Ann", "Ben")
    assert "Ann, Ben In progress" in page_text(sheet.client.get("/"))
    assert "Ann" not in page_text(Client().get("/"))


def test_a_game_needs_a_bowler(client):
    assert "at least one bowler" in client.post("/", {"bowler_1": " "}).text


def test_a_setting_makes_a_game_need_an_account(client, settings):
    settings.GAMES_NEED_ACCOUNT = True
    assert client.post("/", {"bowler_1": "Ann"}).status_code == 403
    client.force_login(UserFactory())
    assert client.post("/", {"bowler_1": "Ann"}).status_code == 302


def test_a_watcher_sees_the_sheet_and_cannot_change_it_or_share_it():
    owner = SheetClient.start("Ann").bowl("x")
    watcher = SheetClient.by_link(watch_link(owner.sheet))
    assert "Ann" in watcher.text()
    assert "data-head" not in watcher.client.get(watcher.url("sheet_live"), {"mode": "score"}).text
    assert watcher.send("x").status_code == watcher.correct(1, "X", "72").status_code == 403
    assert watcher.client.get(watcher.url("sheet_share")).status_code == 403
    assert Client().get(owner.url()).status_code == 404


def test_revoking_the_scoring_link_shuts_out_its_holders_but_not_the_owner():
    owner = SheetClient.start("Ann")
    link = scoring_link(owner.sheet.sides.get())
    friend = SheetClient.by_link(link).bowl("x")
    assert friend.client.post(friend.url("sheet_share"), {"revoke": link.pk}).status_code == 403
    page = owner.client.post(owner.url("sheet_share"), {"revoke": link.pk}, follow=True)
    assert link.secret not in page.text
    assert friend.send("x").status_code == 404
    assert friend.client.get(reverse("open_link", args=[link.secret])).status_code == 404
    assert owner.bowl("x").notations() == {"Ann": "X X"}


def test_opening_a_forms_address_gives_a_page():
    sheet = SheetClient.start("Ann")
    response = sheet.client.get(sheet.url("sheet_enter", 1))
    assert (response.status_code, response["Allow"]) == (405, "POST")
    assert "Nothing was changed" in response.text


def test_a_poll_is_empty_until_the_sheet_changes():
    sheet = SheetClient.start("Ann")
    seen = {"seen": sheet.sheet.revision}
    assert sheet.client.get(sheet.url("sheet_live"), seen).status_code == 204
    sheet.bowl("x")
    watcher = SheetClient.by_link(watch_link(sheet.sheet))
    assert "Frame 1: strike" in watcher.client.get(sheet.url("sheet_live"), seen).text


def test_a_casual_game_is_on_the_board_only_while_it_opts_in(client):
    sheet = SheetClient.start("Ann")
    assert "Ann" not in page_text(client.get("/board/"))
    sheet.client.post(sheet.url("sheet_share"), {"board": "on"})
    board = client.get("/board/")
    assert "Ann frame 1" in page_text(board)
    assert client.get(sheet.url("sheet_watch")).status_code == 200
    seen = {"seen": re.search(r'data-revision="(\w+)"', board.text)[1]}
    assert client.get("/board/", seen).status_code == 204
    sheet.bowl("x")
    assert "Ann frame 2 10" in page_text(client.get("/board/", seen))
    sheet.client.post(sheet.url("sheet_share"), {"board": "off"})
    assert not Sheet.objects.get().is_on_board
    assert client.get(sheet.url("sheet_watch")).status_code == 404


@pytest.mark.parametrize("scoring", VARIANTS)
def test_a_download_reads_back_to_the_same_scores(scoring):
    sheet = SheetClient.start("#1: Ann, Jr", "Ben", scoring=scoring)
    assert sheet.client.get(sheet.url("sheet_download")).status_code == 404
    while up := sheet.state.up:
        sheet.bowl([str(7 + up.next_ball[0] % 3) if up.game.is_full_rack else "/f"[up.position - 1]])
    games = read_games(sheet.client.get(sheet.url("sheet_download")).content)
    assert [(name, game.result) for name, game in games] == [
        ("#1: Ann, Jr", sheet.game(1).total),
        ("Ben", sheet.game(2).total),
    ]
