from datetime import UTC, datetime, timedelta

import pytest

from leagues.management.chores import send_mail
from leagues.models import League, Report, Season
from leagues.reports.services.nightly import run_due_reports
from tests.factories import doubles_season
from tests.reporting import bowl, bowled_season, change

pytestmark = pytest.mark.django_db
THREE_IN_CHICAGO = datetime(2026, 9, 16, 8, tzinfo=UTC)


def test_a_league_is_reported_at_its_own_hour_and_mailed_apart(smtp, caplog):
    season = bowled_season("amy@example.org", league__time_zone="America/Chicago")
    run_due_reports(THREE_IN_CHICAGO - timedelta(hours=12))
    assert smtp.log == []
    send_mail(THREE_IN_CHICAGO)
    assert smtp.log == [("amy@example.org", "week 1 standings")]
    bowl(season, 2)
    run_due_reports(THREE_IN_CHICAGO - timedelta(minutes=1))
    assert Report.objects.count() == 1
    smtp.refused = {"amy@example.org"}
    run_due_reports(THREE_IN_CHICAGO)
    assert Report.objects.count() == 2
    send_mail(THREE_IN_CHICAGO)
    assert "550 No such mailbox" in caplog.text


def test_a_broken_league_or_season_stops_no_other(caplog):
    lost = bowled_season(league__slug="lost", league__name="A")
    League.objects.filter(pk=lost.league_id).update(time_zone="Nowhere/Known")
    broken = bowled_season()
    change(broken, Season.objects.filter(pk=broken.pk), rules={"team_size": 0})
    sound = bowled_season(league=broken.league)
    bowled_season(league=broken.league, is_archived=True)
    doubles_season()
    run_due_reports(THREE_IN_CHICAGO)
    assert [report.season for report in Report.objects.all()] == [sound]
    assert "report of lost failed" in caplog.text
    assert "team_size" in caplog.text


def test_an_unreadable_mail_setting_does_not_stop_publishing(settings):
    settings.SMTP_URL = "nonsense"
    bowled_season("amy@example.org")
    run_due_reports(THREE_IN_CHICAGO)
    send_mail(THREE_IN_CHICAGO)
    assert Report.objects.get().deliveries.get().status == "waiting"
