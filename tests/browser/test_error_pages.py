from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.firefox import firefox
from tests.server import wait_until


def test_an_error_page_is_accessible_and_leads_home(new_page):
    page = new_page(width=360)
    assert page.goto("/nowhere/").status == 404
    assert_accessible(page)
    page.get_by_role("link", name="Go to the home page").click()
    expect(page.get_by_role("button", name="Start game")).to_be_visible()


def test_firefox_shows_the_page_for_an_upload_that_is_too_large(site, tmp_path):
    with (tmp_path / "video.csv").open("wb") as file:
        file.truncate(200 << 20)
    with site, firefox(tmp_path / "firefox") as browser:
        browser("Navigate", url=f"{site.url}/import/")
        title = browser("GetTitle")
        browser("ElementSendKeys", id=browser.find("[type=file]"), text=str(tmp_path / "video.csv"))
        browser("ElementClick", id=browser.find("[value=score]"))
        wait_until(lambda: browser("GetTitle") != title)
        assert browser("GetElementText", id=browser.find("h1")) == "That is too much to send at once"
