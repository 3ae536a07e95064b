import pytest

from leagues.admin.links import address_of, list_of
from leagues.models import Report, Season
from leagues.reports.services.outbox import send_due
from tests.factories import doubles_season


@pytest.fixture
def recipients(season):
    for name in ("ann", "gone"):
        season.league.recipients.create(email=f"{name}@example.com", site_url="http://testserver")


def act(client, action, row):
    chosen = {"action": action, "_selected_action": row.pk}
    return client.post(list_of(type(row)), chosen, follow=True).text


def test_a_report_is_published_once_and_can_be_sent_again(client, season, recipients, smtp):
    smtp.refused.add("gone@example.com")

    assert "published week 1, revision 1. Mail: 2 on the way." in act(client, "publish", season)
    assert "nothing has changed" in act(client, "publish", season)
    send_due(by=None)
    report = Report.objects.get()
    assert "No such mailbox" in client.get(address_of(report)).text

    smtp.refused.clear()
    assert "Mail: 2 on the way." in act(client, "resend", report)
    send_due(by=None)
    assert [address for address, _ in smtp.log] == ["ann@example.com", "ann@example.com", "gone@example.com"]


def test_a_refusal_is_shown(client, season, recipients):
    assert "no results to report yet" in act(client, "publish", doubles_season(league=season.league))
    assert "Mail is off" in act(client, "publish", season)
    assert "Mail is off" in act(client, "resend", Report.objects.get())
    assert Season.objects.filter(reports__isnull=False).get() == season
