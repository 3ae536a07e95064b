import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from leagues.core.services.actors import COMMAND_LINE
from leagues.errors import Refused
from leagues.models import Delivery, League, Recipient
from leagues.reports.services.deliveries import queue_unsent, resend_report, resend_unsure
from leagues.reports.services.outbox import send_due
from leagues.reports.services.publishing import publish_report
from leagues.reports.services.settings import add_recipients, set_subscribed
from tests.copies import built_once
from tests.reporting import bowl, bowled_season, change, pdf_pages
from tests.threads import at_once

pytestmark = pytest.mark.django_db
AMY, BOB = "amy@example.org", "bob@example.org"


@pytest.fixture
@built_once
def season():
    return bowled_season(AMY, BOB, slug="doubles")


def send(season):
    queue_unsent(season)
    return send_due(by=None, season=season)


def run(season, **options):
    publish_report(season, **options)
    return send(season)


@pytest.mark.parametrize("league", ["Tuesday, <Mixed>", 'Лига "Жанны", ' * 7 + "А", "Long League " * 8 + "A"])
def test_each_gets_their_own_message_with_text_html_and_the_pdf(season, smtp, league):
    change(season, League.objects.all(), name=league)
    assert run(season) == (2, [])
    assert smtp.log == [(AMY, "week 1 standings"), (BOB, "week 1 standings")]
    message = smtp.messages[0]
    assert message["Subject"].startswith(league)
    assert [sender.addr_spec for sender in message["From"].addresses] == ["league@example.org"]
    assert re.search(r"1  Pin Pals +2½ +1½", message.get_body(["plain"]).get_content())
    html = message.get_body(["html"]).get_content()
    assert "2½" in html
    assert "<Mixed>" not in html
    (pdf,) = message.iter_attachments()
    assert pdf.get_filename() == "doubles-week-01-r1.pdf"
    assert "1 Pin Pals 2½ 1½" in pdf_pages(pdf.get_content())[0]
    assert BOB.encode() not in message.raw
    assert run(season) == (0, [])


def test_the_header_unsubscribes_in_one_click(season, smtp, settings):
    settings.SITE_URL = "https://a-rather-long-name.for-the-bowling-centre.example.org"
    run(season)
    message = smtp.messages[0]
    url = re.search(rb"List-Unsubscribe: <(\S+)>", message.raw)[1].decode()
    assert url.startswith(settings.SITE_URL)
    assert all(url in message.get_body([kind]).get_content() for kind in ("plain", "html"))
    name, value = message["List-Unsubscribe-Post"].split("=")
    assert Client(enforce_csrf_checks=True).post(url, {name: value}).status_code == 200
    bowl(season, 2)
    run(season)
    assert smtp.log[2:] == [(BOB, "week 2 standings")]


def test_a_refused_address_stops_no_other_and_is_tried_again_only_if_someone_asks(season, smtp):
    smtp.refused = {AMY}
    assert run(season) == (1, [(AMY, "Refused: 550 No such mailbox")])
    smtp.refused = set()
    assert run(season) == (0, [])
    queue_unsent(season, asked_by=COMMAND_LINE)
    assert send(season) == (1, [])
    assert [address for address, _ in smtp.log] == [BOB, AMY]
    assert set(Delivery.objects.values_list("status", "error")) == {("sent", "")}


def test_mail_waits_out_an_outage(season, smtp):
    smtp.stop()
    assert str(run(season)) == "0 sent, 2 failed"
    assert f"Could not use the mail server 127.0.0.1:{smtp.port}" in Delivery.objects.first().error
    smtp.start()
    assert run(season) == (2, [])


def test_a_passing_failure_is_tried_again_at_longer_and_longer_gaps_and_then_given_up(season, smtp):
    Recipient.objects.filter(email=BOB).delete()
    smtp.on_message = lambda line: "451 Try later"
    run(season)
    gaps = []
    while (delivery := Delivery.objects.get()).retry_at:
        gaps.append((delivery.retry_at - delivery.tried_at) // timedelta(minutes=1))
        assert send_due(by=delivery.retry_at - timedelta(seconds=1)) == (0, [])
        assert send_due(by=delivery.retry_at) == (0, [(AMY, "Refused: 451 Try later")])
    assert gaps == [1, 2, 4, 8, 16, 32, 64, 128] + [240] * 27
    assert send(season) == (0, [])


def test_a_message_that_may_have_arrived_is_sent_again_only_by_name(season, smtp):
    smtp.on_message = lambda line: line.abort() or "250 OK"
    run(season)
    assert set(Delivery.objects.values_list("status", "retry_at")) == {("unsure", None)}
    smtp.on_message = lambda line: None
    queue_unsent(season, asked_by=COMMAND_LINE)
    assert send(season) == (0, [])
    resend_unsure(Delivery.objects.get(recipient__email=BOB), actor=COMMAND_LINE)
    send(season)
    assert smtp.log == [(BOB, "week 1 standings")]


def test_a_server_that_keeps_hanging_up_is_given_up_on(season, smtp):
    add_recipients(season.league, addresses=[f"{name}@example.org" for name in "cde"], actor=COMMAND_LINE)
    tries = []
    smtp.on_message = lambda line: tries.append(line.abort()) or "451 Gone"
    assert (len(run(season).failures), len(tries)) == (5, 3)


def test_only_the_newest_of_the_unsent_goes_out(season, smtp):
    smtp.stop()
    run(season)
    bowl(season, 1, {"Ann": [151]})
    run(season)
    smtp.start()
    run(season)
    assert smtp.log == [(AMY, "week 1 standings (corrected)"), (BOB, "week 1 standings (corrected)")]


def test_a_provisional_report_is_not_mailed_nor_the_final_one_that_it_withdraws(season, smtp):
    publish_report(season)
    bowl(season, 1, {"Ann": [None]})
    assert run(season) == (0, [])


def test_an_earlier_weeks_report_is_not_mailed_after_a_later_one(season, smtp):
    bowl(season, 2)
    run(season)
    assert run(season, week=1) == (0, [])
    assert season.reports.count() == 2


def test_a_newcomer_gets_only_the_leagues_latest_report(season, smtp):
    old = bowled_season(league=season.league)
    run(old)
    run(season)
    bowl(season, 2)
    run(season)
    smtp.messages.clear()
    add_recipients(season.league, addresses=["new@example.org"], actor=COMMAND_LINE)
    run(old)
    run(season)
    assert smtp.log == [("new@example.org", "week 2 standings")]


def test_mail_that_was_off_goes_out_once_it_is_on(season, smtp, settings):
    url, settings.SMTP_URL = settings.SMTP_URL, ""
    assert run(season) == (0, [])
    with pytest.raises(Refused, match="Mail is off"):
        resend_report(season.reports.get())
    settings.SMTP_URL = url
    assert run(season) == (2, [])


def test_resending_reaches_subscribers_again_but_never_with_a_stale_report(season, smtp):
    run(season)
    first = season.reports.get()
    set_subscribed(Recipient.objects.get(email=AMY), subscribed=False)
    resend_report(first)
    assert send(season) == (1, [])
    assert smtp.log[2:] == [(BOB, "week 1 standings")]
    Recipient.objects.all().delete()
    with pytest.raises(Refused, match="no recipients"):
        resend_report(first)
    bowl(season, 1, {"Ann": [None]})
    with pytest.raises(Refused, match="provisional"):
        resend_report(publish_report(season))
    with pytest.raises(Refused, match="newer revision"):
        resend_report(first)


def test_a_send_whose_process_died_is_shown_and_not_repeated(season, smtp):
    publish_report(season)
    Delivery.objects.update(status="sending", tried_at=timezone.now())
    Delivery.objects.filter(recipient__email=BOB).update(tried_at=timezone.now() - timedelta(hours=1))
    assert send(season) == (0, [])
    assert dict(Delivery.objects.values_list("recipient__email", "status")) == {AMY: "sending", BOB: "unsure"}


@pytest.mark.django_db(transaction=True)
def test_senders_at_once_mail_each_recipient_once(season, smtp):
    add_recipients(
        season.league, addresses=[f"{number}@example.org" for number in range(10)], actor=COMMAND_LINE
    )
    publish_report(season)
    assert sum(mailing.sent for mailing in at_once(3, lambda: send(season))) == 12
    assert len(smtp.log) == len(set(smtp.log)) == 12


@pytest.mark.django_db(transaction=True)
def test_the_database_can_be_written_while_the_server_is_talking(season, smtp):
    def unsubscribe_bob(_):
        set_subscribed(Recipient.objects.get(email=BOB), subscribed=False)
        connection.close()

    smtp.on_message = unsubscribe_bob
    assert run(season) == (1, [])
