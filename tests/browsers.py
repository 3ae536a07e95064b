import os
import shutil

import pytest
from django.conf import settings
from django.test import Client
from playwright.sync_api import expect

expect.set_options(timeout=15_000)

# Playwright taps sooner than a person could, so each would pass for the second half of the one before.
# It moves to the spot first, which the double taps in `browser/fingers.py` do not.
MEANS_EACH_TAP = "addEventListener('mousemove', () => dispatchEvent(new Event('wheel')), true)"


def chromium_path():
    # The headless shell is the same engine, and takes a third less time.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


@pytest.fixture
def new_page(chromium, live_server):
    """Open a page in a browser of its own. A script error or a CSP violation fails the test."""
    contexts, faults = [], []

    def open_page(user=None, *, width=1280, height=800, **options):
        options = {"base_url": live_server.url, "viewport": {"width": width, "height": height}, **options}
        # Playwright cannot be relied on to intercept a page's requests once a service worker has it.
        context = chromium.new_context(**{"service_workers": "block"} | options)
        contexts.append(context)
        context.add_init_script(MEANS_EACH_TAP)
        if user:
            client = Client()
            client.force_login(user)
            name = settings.SESSION_COOKIE_NAME
            context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": live_server.url}])
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on(
            "console", lambda line: "Content Security Policy" in line.text and faults.append(line.text)
        )
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not faults, faults
