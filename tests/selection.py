"""Marks tests by what they use, so that a run can choose among them."""

import pytest

_REAL_PARTS = {"chromium", "postgres", "site", "either_site", "blank_site", "demo"}
# Fixtures, and classes that a test's module may import.
_PAGE_DRIVERS = {"client", "admin_client", "Client", "CaptainClient", "SheetClient", "Tab"}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out pages, browsers and servers")


def _commits(item):
    """Only such a test can meet a lock, or a constraint that waits for the commit."""
    mark = item.get_closest_marker("django_db")
    commits = "transactional_db" in item.fixturenames or (mark and mark.kwargs.get("transaction"))
    return commits and "chromium" not in item.fixturenames


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if (_REAL_PARTS | _PAGE_DRIVERS) & {*item.fixturenames, *vars(item.module)}:
            item.add_marker("slow")
        if _commits(item):
            item.add_marker("database")
    if config.option.quick:
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]
