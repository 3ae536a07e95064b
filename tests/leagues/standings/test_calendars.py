import datetime
import re
from zoneinfo import ZoneInfo

import icalendar
import pytest
from django.test import Client
from django.urls import reverse

from leagues.core.services.actors import COMMAND_LINE
from leagues.core.services.links import league_link, revoke
from leagues.core.services.outdating import touch_season
from leagues.exchange.season_file.reader import read_season_file
from leagues.exchange.season_file.writer import export_season
from leagues.exchange.services.season_files import import_season
from leagues.models import Link, Team
from leagues.nights.services.match_changes import set_date
from leagues.nights.services.reverting import revert
from leagues.setup.services.leagues import update_league
from leagues.setup.services.pairings import set_position_round
from leagues.setup.services.schedule import call_off_night
from leagues.web.addresses import is_on_the_internet
from tests.factories import FIRST_NIGHT, TeamFactory, WeekFactory, doubles_season
from tests.leagues.nights.paper import enter, match_of
from tests.site.tabs import Tab

pytestmark = pytest.mark.django_db
EVENING = datetime.time(19, 0)


def events(season):
    reply = Client().get(reverse("team_feed", args=[season.teams.first().pk]))
    assert reply["Content-Type"] == "text/calendar; charset=utf-8"
    found = icalendar.Calendar.from_ical(reply.content).events
    assert len({event.uid for event in found}) == len(found)
    return found


def test_a_night_starts_at_the_same_local_time_across_a_change_of_clocks():
    season = doubles_season(weeks=10, start_time=EVENING, league__time_zone="America/Chicago")
    found = events(season)
    local = [event.start.astimezone(ZoneInfo("America/Chicago")) for event in found]
    assert [(each.date(), each.time()) for each in local] == [
        (week.date, EVENING) for week in season.weeks.all()
    ]
    assert [event.start.hour for event in found] == [0] * 8 + [1] * 2
    assert (found[0]["summary"], found[0]["location"]) == ("Pin Pals v Alley Cats", "Lanes 1–2")
    assert found[0].end - found[0].start == datetime.timedelta(hours=3)


def test_with_no_start_time_a_night_is_a_whole_day():
    [event] = events(doubles_season())
    assert (event.start, event.end) == (FIRST_NIGHT, FIRST_NIGHT + datetime.timedelta(1))


def test_a_postponement_cancels_its_event_and_a_date_moves_the_same_one():
    season = doubles_season(weeks=2, start_time=EVENING)
    before, _ = events(season)
    set_date(match_id=match_of(season).pk, date=None, postponed=True, actor=COMMAND_LINE)
    off, _ = events(season)
    assert (off["status"], off["summary"]) == ("CANCELLED", "Postponed: Pin Pals v Alley Cats")
    date = FIRST_NIGHT + datetime.timedelta(10)
    set_date(match_id=match_of(season).pk, date=date, postponed=True, actor=COMMAND_LINE)
    moved, _ = events(season)
    assert (moved.uid, moved.start, moved["status"]) == (before.uid, date, "CONFIRMED")
    assert before.sequence < off.sequence < moved.sequence


def test_a_night_off_moves_the_later_events():
    season = doubles_season(weeks=3)
    before = events(season)
    call_off_night(week=season.weeks.get(number=2), actor=COMMAND_LINE)
    after = events(season)
    assert [event.uid for event in after] == [event.uid for event in before]
    assert [(event.start - FIRST_NIGHT).days for event in after] == [0, 14, 21]


def test_a_position_round_keeps_its_event_when_it_is_paired():
    season = doubles_season()
    week = WeekFactory(season=season, is_position_round=True)
    enter(match_of(season))
    _, waiting = events(season)
    set_position_round(week=week, actor=COMMAND_LINE)
    _, paired = events(season)
    assert (waiting["summary"], paired["summary"]) == ("Pin Pals: position round", "Pin Pals v Alley Cats")
    assert waiting.uid == paired.uid


def test_a_name_stays_text():
    season, name = doubles_season(), "A; B, \\ é\r\nEND:VEVENT\r\nBEGIN:VEVENT"
    Team.objects.filter(name="Alley Cats").update(name=name)
    touch_season(season.pk)
    [event] = events(season)
    assert event["summary"].split() == f"Pin Pals v {name}".split()


def test_a_private_leagues_feed_needs_its_secret_which_goes_with_the_leagues_link():
    season, reader = doubles_season(league__is_public=False), Client()
    team = season.teams.first().pk
    page = reverse("team_calendar", args=[team])
    assert reader.get(page).status_code == reader.get(reverse("team_feed", args=[team])).status_code == 404
    reader.get(reverse("open_link", args=[league_link(season.league).secret]))
    feed, secret = re.search(r"(/link/calendar/([\w-]+)\.ics)", reader.get(page).text).groups()
    assert "Pin Pals v Alley Cats" in Client().get(feed).text
    assert Client().get(reverse("open_link", args=[secret])).status_code == 404
    revoke(kind=Link.Kind.LEAGUE, of=season.league, actor=COMMAND_LINE)
    assert Client().get(feed).status_code == 404


def test_the_start_time_is_set_in_the_seasons_settings_and_kept_by_its_file(client, secretary):
    season = doubles_season(league__secretary=secretary)
    assert "start_time" not in export_season(season)
    client.force_login(secretary)
    Tab(client, reverse("season_settings", args=[season.slug])).submit(start_time="19:00")
    season.refresh_from_db()
    file = read_season_file(export_season(season).encode())
    assert import_season(file=file, actor=COMMAND_LINE, replace=True).start_time == EVENING


def test_the_sequence_rises_with_the_time_zone_and_never_falls():
    season = doubles_season(start_time=EVENING, league__time_zone="UTC")
    seen = events(season)
    for zone in ("America/Chicago", "UTC"):
        update_league(league=season.league, name="Monday", time_zone=zone, is_public=True, actor=COMMAND_LINE)
        seen += events(season)
    change = set_date(match_id=match_of(season).pk, date=None, postponed=True, actor=COMMAND_LINE)
    seen += events(season)
    revert(change=change, actor=COMMAND_LINE)
    seen += events(season)
    assert seen[0].start == seen[2].start != seen[1].start
    assert [event.sequence for event in seen] == sorted({event.sequence for event in seen})


def test_an_empty_calendar_has_a_component_and_its_name_stays_text(client):
    team = TeamFactory(name="A; B \\ C\nD", season__league__name="Monday")
    feed = client.get(reverse("team_feed", args=[team.pk])).text
    for name in ("NAME", "X-WR-CALNAME"):
        assert f"\r\n{name}:" + r"A\; B \\ C\nD\, Monday" + "\r\n" in feed
    [zone] = icalendar.Calendar.from_ical(feed).subcomponents
    assert (zone.name, len(zone.standard)) == ("VTIMEZONE", 1)


def test_which_addresses_are_on_the_internet():
    public = ["bowl.example.org", "8.8.8.8:8000", "[2606:4700::1]", "local.example.org", "milan.it"]
    private = (
        "localhost 127.0.0.2 [::1] 192.168.1.5:8000 10.0.0.2 172.16.0.9 100.64.0.1 169.254.1.1 [fd00::1]"
    )
    private += " desk desk.local Desk.LOCAL. a.localhost desk.lan desk.home.arpa desk.internal desk.fritz.box"
    assert [host for host in public + private.split() if is_on_the_internet(f"http://{host}/")] == public


@pytest.mark.parametrize(
    ("address", "is_told"), [("http://192.168.1.5:8000", True), ("https://bowl.example.org", False)]
)
def test_an_address_that_google_cannot_fetch_says_so_and_offers_a_file(client, settings, address, is_told):
    settings.SITE_URL, team = address, doubles_season().teams.first().pk
    page = Tab(client, reverse("team_calendar", args=[team]))
    assert ("Google Calendar and Outlook cannot" in page.text) == is_told
    assert f'href="/calendars/{team}.ics" download' in " ".join(page.response.text.split())
