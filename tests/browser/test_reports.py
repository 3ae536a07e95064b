from playwright.sync_api import expect

from leagues.models import Recipient
from leagues.reports.services.outbox import send_due
from tests.browser.accessibility import assert_accessible
from tests.reporting import bowled_season, pdf_pages


def check(page):
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_secretary_publishes_and_prints_and_a_reader_unsubscribes(new_page, secretary, smtp):
    bowled_season(slug="doubles", league__secretary=secretary, report_message="Dues are owed.")
    smtp.refused = {"bob@example.org"}
    page = new_page(secretary, width=360)
    page.goto("/seasons/doubles/reports/settings/")
    page.get_by_label("Add recipients").fill("Amy <amy@example.org>, bob@example.org")
    page.get_by_role("button", name="Add to the list").click()
    page.get_by_role("button", name="Publish and mail now").click()
    expect(page.get_by_text("Sending 2 messages.")).to_be_visible()
    send_due(by=None)
    page.get_by_role("link", name="See how far it has got").click()
    expect(page.get_by_text("550 No such mailbox")).to_be_visible()
    check(page)

    page.get_by_role("link", name="Send a test mail").click()
    page.get_by_label("Send it to").fill("me@example.org")
    page.get_by_role("button", name="Send a test mail").click()
    expect(page.get_by_text("Sending to me@example.org")).to_be_visible()
    send_due(by=None)
    expect(page.get_by_text("took the message")).to_be_visible()
    check(page)

    page.goto("/seasons/doubles/reports/settings/")
    page.get_by_role("link", name="Reports", exact=True).click()
    check(page)
    page.get_by_role("link", name="Week 1 ·").click()
    check(page)
    page.emulate_media(media="print")
    printed = " ".join(pdf_pages(page.pdf()))
    assert "2½" in printed
    assert "Letter PDF" not in printed
    page.emulate_media(media="screen")
    page.goto("/seasons/doubles/blank-recaps/2/")
    check(page)

    reader = new_page(width=360)
    reader.goto(smtp.messages[0]["List-Unsubscribe"].strip("<>"))
    check(reader)
    reader.get_by_role("button", name="Unsubscribe").click()
    expect(reader.get_by_role("heading", name="You are unsubscribed")).to_be_visible()
    assert Recipient.objects.get(unsubscribed_at=None).email == "bob@example.org"
