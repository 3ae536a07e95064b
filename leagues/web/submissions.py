"""Read a posted form, and show a service's refusal of it, which skips the rest of its `with` block."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, QueryDict

from leagues.errors import Refused


def posted(request: HttpRequest, action: str | None = None) -> QueryDict | None:
    """A form's data if it was sent. On a page with several, each one's button names its `action`."""
    sent = request.method == "POST" and action in (None, request.POST.get("action"))
    return request.POST if sent else None


@contextmanager
def refusal_on(form: BaseForm) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        form.add_error(None, str(refusal))


@contextmanager
def refusal_as_message(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        messages.error(request, str(refusal))
