"""Read a posted form, and show a service's refusal of it, which skips the rest of its `with` block."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.forms import BaseForm, BoundField, Form
from django.http import HttpRequest, QueryDict

from leagues.errors import Code, Refused
from leagues.web.guards import guard_of

CORRECTED = "Done. You can revert it from the season’s history."


def posted(request: HttpRequest, action: str | None = None) -> QueryDict | None:
    """A form's data if it was sent. On a page with several, each one's button names its `action`."""
    sent = request.method == "POST" and action in (None, request.POST.get("action"))
    return request.POST if sent else None


def is_scripted(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers


class EditForm(Form):
    """A form that starts from stored values. It sends them too, so it can tell what was typed."""

    def __getitem__(self, name: str) -> BoundField:
        field = super().__getitem__(name)
        field.field.show_hidden_initial = True
        return field

    def catch_up(self) -> None:
        """Keep what was typed, and show what is stored now in the other fields."""
        data = {}
        for field in self:
            stored = field.field.prepare_value(field.initial)
            data[field.html_name] = field.data if field.name in self.changed_data else stored
            data[field.html_initial_name] = stored
        self.data = data


@contextmanager
def refusal_on(request: HttpRequest, form: BaseForm) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        if message := explain(request, refusal):
            form.add_error(None, message)
        if refusal.code == Code.STALE and isinstance(form, EditForm):
            form.catch_up()


@contextmanager
def refusal_as_message(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        if message := explain(request, refusal):
            messages.error(request, message)


def explain(request: HttpRequest, refusal: Refused) -> str:
    """What to tell the user, which is nothing when they came back from a preview. The reply gets the code."""
    guard_of(request).refusal = refusal.code
    return "" if refusal.code == Code.TRIAL else str(refusal)
