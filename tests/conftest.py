import gc
import os
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections
from hypothesis import settings

from leagues.core.queries.site_settings import forget_chosen_settings
from leagues.reports.services.smtp import Mailer
from tests.browsers import chromium_path, new_page  # noqa: F401
from tests.factories import UserFactory
from tests.mail import smtp  # noqa: F401
from tests.selection import pytest_addoption, pytest_collection_modifyitems  # noqa: F401
from tests.sites import (  # noqa: F401
    blank_site,
    django_db_keepdb,
    either_site,
    postgres,
    postgresql_site,
    postgresql_tables,
    site,
    sqlite_tables,
)
from tests.speed import pytest_configure, pytest_runtest_protocol  # noqa: F401

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    # Searching all that has been imported for cycles, again and again, takes a tenth of a run.
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"A skip is a failure in CI. {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def _own_site_settings():
    forget_chosen_settings()


@pytest.fixture
def secretary(db):
    return UserFactory(secretary=True)


def in_another_thread(function):
    def call(*args):
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(function, *args).result()

    return call


@pytest.fixture(scope="session")
def chromium():
    if not (path := chromium_path()):
        pytest.skip(
            "Install Chromium (apt install chromium), or set CHROMIUM to a Chrome or Chromium program."
        )
    from playwright.sync_api import sync_playwright

    # Under Playwright's event loop Django connects anew. A connection left open blocks dropping the database.
    connections.close_all()
    with sync_playwright() as playwright, pytest.MonkeyPatch.context() as patch:
        # The mailer has an event loop too, and a thread can run only one.
        for name in ("send", "close"):
            patch.setattr(Mailer, name, in_another_thread(getattr(Mailer, name)))
        yield playwright.chromium.launch(executable_path=path)
        connections.close_all()
