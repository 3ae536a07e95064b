"""A browser that fills in a real server's forms."""

import re
from urllib.parse import urlsplit

from tests.scorer import Scorer
from tests.site.pages import Page

PASSWORD = "seven-ten split"


class Visitor(Scorer):
    def open(self, address, data=None):
        """Follow redirects to a page that works, and remember it."""
        self.address = re.sub(r"^http://[^/]+", "", address)
        reply = self.request(self.address, data)
        if reply.status == 302:
            return self.open(reply.headers["Location"])
        assert reply.status == 200, (address, reply.status)
        self.text = reply.text
        return self

    def submit(self, *, to="", button=None, **typed):
        """Send the first form that has these fields, this button and an address ending in `to`."""
        for form in Page(self.address, self.text).forms:
            for address, pressed in form.buttons:
                fits = typed.keys() <= form.kinds.keys() and urlsplit(address).path.endswith(to)
                if fits and form.method == "POST" and button in (None, *pressed.values()):
                    return self.open(address, form.values | pressed | typed)
        raise LookupError(f"{self.address} has no form for {to} {button} {list(typed)}")

    def confirm(self, reason):
        """Give a reason, if the last form led to a preview."""
        return self.submit(reason=reason) if 'name="reason"' in self.text else self

    def sign_in(self, username):
        return self.open("/account/sign-in/").submit(username=username, password=PASSWORD)

    def join(self, invitation, username):
        return self.open(invitation).submit(username=username, password1=PASSWORD, password2=PASSWORD)

    def links(self):
        """The paths of the secret links on the page."""
        return re.findall(r'value="http://[^/]+(/link/[^"]+)"', self.text)
