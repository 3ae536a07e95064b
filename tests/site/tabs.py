"""A browser tab with no JavaScript, on Django's test client. It stays as it was loaded, however stale."""

from functools import cached_property
from typing import NamedTuple

from tests.addresses import route_of
from tests.sheets import page_text
from tests.site.pages import is_html, page_of


class Sending(NamedTuple):
    """A filled-in form, which can be sent any number of times."""

    client: object
    address: str
    data: dict

    def post(self, **options):
        for value in self.data.values():
            if hasattr(value, "seek"):
                value.seek(0)
        return self.client.post(self.address, self.data, **options)

    def send(self):
        response = self.post()
        first = response
        while response.status_code == 302:
            response = self.client.get(response.url)
        return Tab(self.client, response.wsgi_request.get_full_path(), response, first.get("Refusal-Code"))


class Tab:
    def __init__(self, client, address, response=None, refusal=None):
        self.client, self.address, self.refusal = client, address, refusal
        self.response = response or client.get(address, follow=True)

    @cached_property
    def text(self):
        return page_text(self.response) if is_html(self.response) else ""

    @cached_property
    def forms(self):
        return page_of(self.response.wsgi_request.get_full_path(), self.response).forms

    @property
    def is_preview(self):
        return any("previewed" in form.values for form in self.forms)

    def fill(self, button=None, *, route=None, **typed):
        """The first form that has these fields, this button and this route. None unticks."""
        for form in self.forms:
            for address, pressed in form.buttons:
                fits = typed.keys() <= form.kinds.keys() and route in (None, route_of(address))
                if fits and form.method == "POST" and button in (None, *pressed, *pressed.values()):
                    data = form.values | form.several | pressed | typed
                    return Sending(self.client, address, {k: v for k, v in data.items() if v is not None})
        raise LookupError(f"{self.address} has no form for {route} {button} {list(typed)}: {self.text[:900]}")

    def submit(self, button=None, **typed):
        return self.fill(button, **typed).send()

    def apply(self, reason="Checked the paper"):
        assert self.is_preview, self.text
        return self.submit(reason=reason)

    def value(self, name):
        return next(form.values.get(name) for form in self.forms if name in form.kinds)
