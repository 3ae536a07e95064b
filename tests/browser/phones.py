"""Using a page on a phone, as a careful person would."""

from tests.browser.accessibility import assert_accessible
from tests.browser.fingers import look


def tap(page, role, name):
    look(page)
    with page.expect_navigation():
        page.get_by_role(role, name=name).first.click()


def check(page):
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
