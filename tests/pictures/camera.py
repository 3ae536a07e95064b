"""A real site in a real browser, to take pictures of. Its data is generated."""

import io
import re

from PIL import Image

from tests.browsers import MEANS_EACH_TAP
from tests.releases.visitor import PASSWORD, Visitor
from tests.server import ROOT

PICTURES = ROOT / "docs/pictures"
LAPTOP, PHONE = (900, 620), (380, 700)


class Camera:
    def __init__(self, browser, server):
        self.browser, self.server = browser, server
        self.first_run_link = re.search(r"/link/\S+", server.log)[0]
        self._has_administrator = False

    def add_demo(self):
        self.server.manage("demo")

    def visitor(self, size=LAPTOP):
        """A page in a browser that has not been here before."""
        viewport = {"width": size[0], "height": size[1]}
        context = self.browser.new_context(
            base_url=self.server.url, viewport=viewport, timezone_id="America/Chicago", locale="en-US"
        )
        context.add_init_script(MEANS_EACH_TAP)
        return context.new_page()

    def administrator(self, size=LAPTOP):
        if not self._has_administrator:
            Visitor(self.server.url).join(self.first_run_link, "pat")
            self._has_administrator = True
        page = self.visitor(size)
        page.goto("/account/sign-in/")
        page.fill("[name=username]", "pat")
        page.fill("[name=password]", PASSWORD)
        page.get_by_role("button", name="Sign in").click()
        page.wait_for_url(lambda url: "sign-in" not in url)
        return page

    def save(self, name, shown):
        """Save what a page has in view, or the whole of one element."""
        picture = Image.open(io.BytesIO(shown.screenshot(animations="disabled"))).convert("RGB")
        picture.save(PICTURES / f"{name}.png", optimize=True)
