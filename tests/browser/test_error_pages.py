from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible


def test_an_error_page_is_accessible_and_leads_home(new_page):
    page = new_page(width=360)
    assert page.goto("/nowhere/").status == 404
    assert_accessible(page)
    page.get_by_role("link", name="Go to the home page").click()
    expect(page.get_by_role("button", name="Start game")).to_be_visible()
