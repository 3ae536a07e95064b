"""Marks tests by what they use, so that a run can choose among them."""

import pytest

_REAL_PARTS = {"chromium", "postgres", "new_site", "site", "demo"}
_DATABASE = {"db", "transactional_db", "live_server"}


def pytest_addoption(parser):
    parser.addoption(
        "--quick", action="store_true", help="leave out browsers, servers and sweeps of the site"
    )


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if _REAL_PARTS.intersection(item.fixturenames):
            item.add_marker("slow")
        # pytest-django keeps any other test from the database, so DATABASE_URL cannot change its result.
        if _DATABASE.intersection(item.fixturenames) or item.get_closest_marker("django_db"):
            item.add_marker("database")
    if config.option.quick:
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]
