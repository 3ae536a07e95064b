import time
from datetime import UTC, date, datetime, timedelta
from io import StringIO
from itertools import pairwise

import pytest
from django.core.management import call_command
from django.db import OperationalError, connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from bowlingsite import environment
from leagues.core.queries.site_settings import (
    SiteZone,
    games_need_account,
    public_address,
    site_time_zone,
    site_url_in_mail,
)
from leagues.core.services.actors import COMMAND_LINE
from leagues.hosting.services.settings import save_settings, set_time_zone
from leagues.management.base import SiteCommand
from leagues.management.chores import CHORES, do_chores
from leagues.models import Change, NightlyRun, SiteSettings
from tests.caches import queries_of
from tests.site.tabs import Tab

pytestmark = pytest.mark.django_db
PAGE, PUBLIC = "/site/settings/", "https://scores.example.org"


def save(client, **typed):
    return Tab(client, PAGE).submit(**{"time_zone": "UTC"} | typed)


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        (" HTTPS://Scores.Example.org:443/ ", PUBLIC),
        ("http://192.168.1.20:8000", "http://192.168.1.20:8000"),
        ("https://bücher.example", "https://xn--bcher-kva.example"),
    ],
)
def test_the_public_address_is_stored_as_browsers_write_it_and_starts_links(admin_client, typed, stored):
    assert "Saved." in save(admin_client, public_address=typed).text
    assert site_url_in_mail("http://desk.local") == stored
    assert stored in Change.objects.get().summary


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("scores.example.org", "Start the address with https://"),
        ("https://*.example.org", "not an address"),
        ("https://example.org:99999", "not an address"),
        (f"{PUBLIC}/leagues/", f"only the start of the address: {PUBLIC}"),
    ],
)
def test_a_wrong_address_is_kept_in_its_box_and_saves_nothing(admin_client, typed, words):
    page = save(admin_client, public_address=typed, time_zone="Asia/Tokyo")
    assert (words in page.text, page.value("public_address"), site_time_zone()) == (True, typed, "UTC")


@pytest.mark.parametrize("host", ["scores.example.org", "127.0.0.1:8000"], ids=["passed on", "rewritten"])
def test_behind_a_proxy_the_address_works_and_a_slip_locks_nobody_out(admin_user, host):
    def send_from(origin, address):
        browser = Client(enforce_csrf_checks=True, headers={"host": host})
        browser.force_login(admin_user)
        return Tab(browser, PAGE).fill(public_address=address).post(headers={"origin": origin})

    save_settings({"public_address": PUBLIC}, actor=COMMAND_LINE)
    assert send_from("https://stranger.example", "").status_code == 403
    slip = send_from(PUBLIC, "https://scoers.example.org")
    assert (slip.url, public_address()) == (PAGE, "https://scoers.example.org")
    assert "Strict-Transport-Security" not in slip
    assert not any(cookie["secure"] for cookie in slip.cookies.values())
    assert (send_from(PUBLIC, PUBLIC).url, public_address()) == (PAGE, PUBLIC)
    assert Client().get("/", headers={"host": "scoers.example.org"}).status_code == 400


def test_with_the_database_down_the_public_address_still_has_help_and_health(settings):
    def refuse(*query):
        raise OperationalError("connection refused")

    save_settings({"public_address": PUBLIC, "time_zone": "Asia/Tokyo"}, actor=COMMAND_LINE)
    visitor = Client(headers={"host": "scores.example.org"})
    assert visitor.get("/healthz").status_code == 200
    settings.SITE_SETTINGS_SECONDS = 1e-9
    with connection.execute_wrapper(refuse):
        assert visitor.get("/healthz").text == "The database is not answering.\n"
        assert [visitor.get(path).status_code for path in ("/help/", "/nowhere/")] == [200, 404]


def test_the_environment_wins_even_when_it_says_the_default(admin_client, settings, monkeypatch):
    save(admin_client, public_address=PUBLIC, time_zone="Asia/Tokyo", games_need_account="on")
    monkeypatch.setenv("BOWLING_GAMES_NEED_ACCOUNT", "0")
    settings.GAMES_NEED_ACCOUNT = environment.flag_if_set("BOWLING_GAMES_NEED_ACCOUNT")
    settings.SITE_URL, settings.TIME_ZONE_IS_FIXED = "http://desk.local", True
    assert (public_address(), site_time_zone(), games_need_account()) == ("http://desk.local", "UTC", False)
    assert Client().get("/", headers={"host": "scores.example.org"}).status_code == 400
    page = Tab(admin_client, PAGE)
    for name in ("SITE_URL", "TIME_ZONE", "GAMES_NEED_ACCOUNT"):
        assert f"Fixed by BOWLING_{name}" in page.text
    admin_client.post(PAGE, {"public_address": "https://other.example.org", "time_zone": "Europe/Oslo"})
    assert SiteSettings.objects.values_list("public_address", "time_zone").get() == (PUBLIC, "Asia/Tokyo")


def test_games_need_an_account_as_soon_as_it_is_ticked(admin_client):
    save(admin_client, games_need_account="on")
    assert Client().post("/", {"names": "Ann"}).status_code == 403
    save(admin_client, games_need_account=None)
    assert Client().post("/", {"names": "Ann"}).status_code != 403


def test_a_stale_page_does_not_undo_a_change(admin_client):
    stale = Tab(admin_client, PAGE)
    set_time_zone(time_zone="Asia/Tokyo", actor=COMMAND_LINE)
    told = stale.submit(public_address=PUBLIC)
    assert (told.refusal, told.value("time_zone"), public_address()) == ("stale", "Asia/Tokyo", "")


def test_the_change_of_another_process_arrives_without_a_query_each_time(settings):
    assert site_time_zone() == "UTC"
    SiteSettings.objects.create(time_zone="Asia/Tokyo")
    assert queries_of(site_time_zone) == []
    settings.SITE_SETTINGS_SECONDS = 0.01
    time.sleep(0.01)
    assert site_time_zone() == "Asia/Tokyo"


def test_the_zone_reaches_pages_chores_and_commands(admin_client, monkeypatch):
    class Command(SiteCommand):
        prepares_database = False

        def handle(self, **options):
            return timezone.localtime().tzname()

    set_time_zone(time_zone="Asia/Tokyo", actor=COMMAND_LINE)
    NightlyRun.objects.create(
        job="reports:1", night=date(2026, 1, 1), claimed_at=timezone.now(), finished_at=timezone.now()
    )
    assert " JST" in admin_client.get(reverse("admin:status")).text
    assert Tab(admin_client, reverse("league_create")).value("time_zone") == "Asia/Tokyo"
    assert call_command(Command(), stdout=StringIO()) == "JST"
    monkeypatch.setattr(connection, "close_if_unusable_or_obsolete", lambda: None)
    seen = []
    do_chores(timezone.now(), {"look": lambda now: seen.append(timezone.localtime(now).tzname())})
    assert seen == ["JST"]


def test_a_time_that_is_typed_is_read_in_the_zone():
    set_time_zone(time_zone="America/Chicago", actor=COMMAND_LINE)
    with timezone.override(SiteZone()):
        typed = timezone.make_aware(datetime.fromisoformat("2026-07-01 19:00"))
        assert timezone.get_current_timezone_name() == "America/Chicago"
    assert (typed, typed.dst()) == (datetime(2026, 7, 2, tzinfo=UTC), timedelta(hours=1))


@pytest.mark.parametrize("zone", ["America/Chicago", "Asia/Tokyo", "Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_changing_the_zone_never_leaves_over_a_day_between_backups(zone):
    start, ran = datetime(2026, 9, 8, 4, tzinfo=UTC), []
    for hours in range(72):
        if hours == 2:
            set_time_zone(time_zone=zone, actor=COMMAND_LINE)
        if CHORES["receipt clean-up"](start + timedelta(hours=hours)):
            ran.append(hours)
    first, *rest = (later - earlier for earlier, later in pairwise(ran))
    assert (first <= 24, set(rest)) == (True, {24})
