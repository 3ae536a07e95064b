import pytest

from leagues.models import Delivery, League, Recipient, Report, Season
from leagues.reports.services.outbox import send_due
from leagues.reports.services.publishing import publish_report
from leagues.reports.services.settings import MAX_RECIPIENTS
from tests.factories import UserFactory
from tests.reporting import bowled_season

pytestmark = pytest.mark.django_db
PAGE = "/seasons/doubles/reports/settings/"
SETTINGS = {"action": "save", "message": "One\r\nTwo", "hour": 22, "paper": "a4", "minimum_games": 12}


@pytest.fixture
def post(client, secretary):
    bowled_season("amy@example.org", slug="doubles", league__secretary=secretary)
    client.force_login(secretary)
    return lambda **data: client.post(PAGE, data, follow=True).text


def addresses():
    return sorted(Recipient.objects.values_list("email", flat=True))


def test_only_the_leagues_secretary_gets_in(client, post):
    client.force_login(UserFactory(secretary=True))
    assert client.post(PAGE, {"action": "publish"}).status_code == 403
    client.logout()
    assert client.get(PAGE).status_code == 302


def test_settings_are_saved_unless_the_season_is_archived(post):
    assert "Mail is off" in post(**SETTINGS)
    assert Season.objects.values_list("report_message", "award_minimum_games").get() == ("One\nTwo", 12)
    assert League.objects.values_list("report_hour", "paper").get() == (22, "a4")
    Season.objects.update(is_archived=True)
    assert "cannot be changed" in post(**SETTINGS | {"hour": 1})


@pytest.mark.parametrize(
    "wrong",
    [{"hour": 24}, {"minimum_games": 10**30}, {"message": "\0"}, {"message": "a\n" * 50}, {"paper": ""}],
)
def test_bad_settings_are_refused(post, wrong):
    assert "errorlist" in post(**SETTINGS | wrong)
    assert League.objects.get().report_hour == 3


def test_addresses_are_pasted_in_any_ordinary_form(post):
    pasted = "\"Lee, Bo\" <Bo@Example.org>; AMY@example.org,cy@example.org\r\n\nDi O'Neil\to'neil@example.org"
    assert "Added 3 recipients. Already listed or unsubscribed: 1." in post(action="add", addresses=pasted)
    assert addresses() == [f"{name}@example.org" for name in ("amy", "bo", "cy", "o'neil")]


@pytest.mark.parametrize(
    ("pasted", "message"),
    [
        ("ok@example.org\nbo@example", "Line 2: “bo@example” is not an email address."),
        ("bo.example.org\n" * 30, "Line 10: “bo.example.org”"),
        (",;", "at least one"),
        (" ".join(f"{number}@example.org" for number in range(MAX_RECIPIENTS)), "at most 1000"),
    ],
    ids=["no domain", "no at sign", "nothing", "too many"],
)
def test_a_bad_paste_adds_nothing_and_is_kept(post, pasted, message):
    page = post(action="add", addresses=pasted)
    assert message in page
    assert pasted in page
    assert addresses() == ["amy@example.org"]


def test_publishing_says_when_there_is_nobody_to_mail(post, smtp):
    Recipient.objects.all().delete()
    assert "Nobody was mailed" in post(action="publish")
    post(action="add", addresses="bo@example.org")
    page = post(action="publish")
    assert ("Sending 1 message." in page, "Nobody was mailed" in page) == (True, False)


def test_publish_fail_retry_and_resend(client, post, smtp):
    smtp.refused = {"amy@example.org"}
    page = post(action="publish")
    assert all(text in page for text in ("Published week 1, revision 1.", "Sending 1 message.", "on its way"))
    assert send_due(by=None).failures, "The page itself sends nothing."
    assert all(text in client.get(PAGE).text for text in ("1 failed", "Given up", "550 No such mailbox"))
    smtp.refused = set()
    assert "Not delivered" not in post(action="retry")
    send_due(by=None)
    assert "Nothing has changed" in post(action="publish")
    assert "Sending 1 message." in post(resend=Report.objects.get().pk)
    send_due(by=None)
    assert len(smtp.log) == 2


def test_mail_that_may_have_arrived_has_its_own_button(client, post, smtp):
    post(action="publish")
    Delivery.objects.update(status="unsure")
    page = client.get(PAGE).text
    assert ("May have arrived" in page, "Try again now" in page) == (True, False)
    assert "Sending 1 message." in post(again=Delivery.objects.get().pk)


def test_a_test_mail_is_sent_once_and_its_outcome_is_shown(client, post, smtp):
    def send(address):
        assert f"Sending to {address}" in client.post("/mail/test/", {"address": address}, follow=True).text
        send_due(by=None)
        send_due(by=None)
        return client.get("/mail/test/").text

    smtp.refused = {"gone@example.org"}
    assert "550 No such mailbox" in send("gone@example.org")
    assert "took the message" in send("me@example.org")
    assert smtp.log == [("me@example.org", "A test from Bowling Scorekeeper")]


def test_without_a_site_url_links_lead_to_where_the_secretary_works(client, post, smtp):
    assert "opens only on the computer" in client.get(PAGE).text
    client.post(PAGE, SETTINGS, headers={"host": "desk.local:8000"})
    client.post(PAGE, {"action": "publish"}, headers={"host": "localhost:8000"})
    send_due(by=None)
    assert "<http://desk.local:8000/link/unsubscribe/" in smtp.messages[0]["List-Unsubscribe"]
    assert "List-Unsubscribe-Post" not in smtp.messages[0]


def test_an_unreadable_mail_setting_is_shown_without_its_password(post, settings):
    settings.SMTP_URL = "smtp://me:hunter2/@example.org"
    page = post(action="publish")
    assert "Mail is not working" in page
    assert "hunter2" not in page


def test_only_this_leagues_rows_can_be_removed_or_resent(client, post):
    other = bowled_season("bob@example.org")
    assert client.post(PAGE, {"resend": publish_report(other).pk}).status_code == 404
    for pk in ["", "²", "9" * 30, *Recipient.objects.values_list("pk", flat=True)]:
        post(remove=pk)
    assert addresses() == ["bob@example.org"]


def test_unsubscribing_takes_a_post_and_only_the_recipient_can_undo_it(client, post):
    recipient = Recipient.objects.get()
    link = f"/link/unsubscribe/{recipient.secret}/"
    subscribed = Recipient.objects.filter(unsubscribed_at=None).exists
    assert client.get(link)["Referrer-Policy"] == "no-referrer"
    assert subscribed()
    assert "You are unsubscribed" in client.post(link).text
    post(action="add", addresses=recipient.email)
    assert "is kept" in post(remove=recipient.pk)
    assert not subscribed()
    client.post(link, {"subscribe": "yes"})
    assert subscribed()
    assert client.post("/link/unsubscribe/unknown/").status_code == 404
