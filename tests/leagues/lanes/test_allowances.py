from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client

from leagues.core.services import allowances
from leagues.core.services.links import watch_link
from leagues.models import Allowance, Grant, Match, Roll, Sheet
from tests.factories import UserFactory, doubles_season
from tests.sheets import SheetClient, message

pytestmark = pytest.mark.django_db


def start(address, client=None):
    return (client or Client()).post("/", {"bowler_1": "Ann"}, REMOTE_ADDR=address).status_code


def test_a_network_and_then_the_whole_site_runs_out_for_the_day(monkeypatch, client):
    monkeypatch.setattr(allowances, "MOST_BY_NETWORK", 2 * allowances.NEW_SHEET)
    monkeypatch.setattr(allowances, "MOST_BY_ALL", 3 * allowances.NEW_SHEET)
    assert [start(f"2001:db8::{host}") for host in range(1, 4)] == [302, 302, 429]
    assert [start("127.0.0.2"), start("127.0.0.3")] == [302, 429]
    assert Sheet.objects.count() == 3
    client.force_login(UserFactory())
    assert start("127.0.0.3", client) == 302
    Allowance.objects.update(day=F("day") - timedelta(days=1))
    assert start("127.0.0.3") == 302
    allowances.clear_old_allowances()
    assert Allowance.objects.count() == 2


def test_balls_undos_and_opened_links_all_count_and_a_repeat_does_not(monkeypatch):
    monkeypatch.setattr(allowances, "MOST_BY_NETWORK", allowances.NEW_SHEET + allowances.CHANGE + 4)
    sheet = SheetClient.start("Ann").bowl(["7", "undo"])
    watcher = SheetClient.by_link(watch_link(sheet.sheet))
    head = sheet.state.head
    assert [sheet.send("3", token="once", follows=head).status_code for _ in range(3)] == [200] * 3
    refused = sheet.send("4")
    assert (refused.status_code, refused["Refusal-Code"]) == (422, "limit")
    assert "Sign in, or go on tomorrow" in message(refused)
    assert list(Roll.objects.values_list("pins", flat=True)) == [3]
    link = f"/link/{watch_link(sheet.sheet).secret}/"
    assert [client.get(link).status_code for client in (watcher.client, Client())] == [302, 429]
    assert Grant.objects.count() == 2


def test_strangers_cannot_use_up_what_a_league_night_needs(monkeypatch):
    monkeypatch.setattr(allowances, "MOST_BY_ALL", 0)
    monkeypatch.setattr(allowances, "MOST_BY_LINK", 2)
    doubles_season()
    captain = SheetClient.captain(Match.objects.first())
    assert [captain.send(key).status_code for key in "123"] == [200, 200, 422]
