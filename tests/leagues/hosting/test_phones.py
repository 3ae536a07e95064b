"""The page and its choice. tests/bowlingsite/test_serve.py has the server follow it."""

import os
from concurrent.futures import ThreadPoolExecutor
from ipaddress import ip_network

import ifaddr
import pytest
from django.urls import reverse

from bowlingsite import environment, network, phones
from bowlingsite.phones import Listening, Reach
from leagues.management.commands.serve import Command
from tests.factories import UserFactory
from tests.sheets import SheetClient
from tests.site.tabs import Tab

pytestmark = pytest.mark.django_db
PAGE = "/site/phones/"


@pytest.fixture(autouse=True)
def _own_computer(settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(os, "environ", os.environ.copy())


@pytest.fixture
def join_network(monkeypatch):
    def join(*addresses):
        ips = [ifaddr.IP(each, 24, "Wi-Fi") for each in ("127.0.0.1", *addresses)]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: [ifaddr.Adapter("wifi", "Wi-Fi", ips)])
        network._read_adapters.cache_clear()

    yield join
    network._read_adapters.cache_clear()


@pytest.fixture
def admin(client):
    client.force_login(UserFactory(administrator=True))
    return client


def serve(reach):
    Listening(reach, 8000).tell_workers()


def test_phones_are_out_until_chosen_and_the_page_waits_for_the_server(admin, join_network):
    join_network("192.168.1.20")
    serve(Reach.HERE)
    tab = Tab(admin, PAGE)
    assert ("plain HTTP" in tab.text, phones.chosen_reach()) == (True, Reach.HERE)
    assert "192.168" not in tab.response.text
    letting_in = tab.fill("on")
    assert all("Letting phones in" in letting_in.send().text for _ in range(2))
    serve(phones.chosen_reach())
    tab = Tab(admin, PAGE)
    assert 'value="http://192.168.1.20:8000/"' in tab.response.text
    assert "That includes this device" in tab.submit("off").text
    assert phones.chosen_reach() is Reach.HERE


def test_the_address_follows_the_network(admin, settings, join_network):
    join_network("192.168.1.20")
    settings.ALLOWED_HOSTS = environment.allowed_hosts("")
    serve(Reach.FIXED)
    join_network("10.0.0.7")
    assert "http://10.0.0.7:8000/" in admin.get(PAGE, HTTP_HOST="10.0.0.7:8000").text
    assert admin.get(PAGE, HTTP_HOST="192.168.1.20:8000").status_code == 400
    join_network()
    assert "is on no network" in admin.get(PAGE, HTTP_HOST="localhost").text


def test_links_made_at_the_computer_are_for_phones_or_say_how_to_be(join_network):
    join_network("192.168.1.20")
    serve(Reach.HERE)
    sheet = SheetClient.start("Ann")

    def share(host="localhost"):
        return sheet.client.get(sheet.url("sheet_share"), HTTP_HOST=host).text

    assert "an administrator of this site must let them in" in share()
    sheet.client.force_login(UserFactory(administrator=True))
    assert reverse("site_phones") in share()
    serve(Reach.PHONES)
    assert ("http://192.168.1.20:8000/link/" in share(), "only on this computer" in share()) == (True, False)
    assert "http://testserver/link/" in share("testserver")


@pytest.mark.parametrize(
    ("reach", "proxies", "said"),
    [
        (Reach.FIXED, [], "started with --lan"),
        (None, [], "under another web server"),
        (Reach.HERE, [ip_network("10.9.9.9")], "behind a proxy"),
    ],
)
def test_where_there_is_nothing_to_choose(admin, settings, reach, proxies, said):
    settings.TRUSTED_PROXIES = proxies
    if reach:
        serve(reach)
    tab = Tab(admin, PAGE)
    assert (said in tab.text, tab.forms) == (True, [])
    assert "Nothing was changed" in admin.post(PAGE, {"action": "on"}, follow=True).text
    settings.TRUSTED_PROXIES = []
    assert phones.chosen_reach() is Reach.HERE


def test_a_choice_made_before_a_proxy_was_put_in_front_no_longer_counts(settings):
    phones.choose(let_in=True)
    settings.TRUSTED_PROXIES = [ip_network("127.0.0.1")]
    assert phones.chosen_reach() is Reach.HERE


def test_behind_a_proxy_phones_are_not_offered_the_containers_address(settings, join_network):
    join_network("172.18.0.2")
    settings.TRUSTED_PROXIES, settings.SITE_URL = [ip_network("172.16.0.0/12")], "https://scores.example.org"
    listening = Listening(Reach.FIXED, 8000)
    assert listening.urls_for_phones() == []
    assert Command()._about_phones(listening).endswith("through the proxy, at https://scores.example.org")


def test_two_taps_at_once_both_count():
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda _: phones.choose(let_in=True), range(100)))
    assert phones.chosen_reach() is Reach.PHONES
