"""The web's side of the write path: previews, repeats and things that have gone. No view need handle them."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.contrib import messages
from django.core.exceptions import ObjectDoesNotExist
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect

from bowlingsite.views import not_found
from leagues.core.services.previews import Unconfirmed
from leagues.core.services.receipts import note_answer, receipt_of
from leagues.errors import Code, Missing
from leagues.models import Receipt
from leagues.web.guards import guard_of
from leagues.web.previews import gone_page, preview_page

REFUSAL_HEADER = "Refusal-Code"
_Again = Callable[[HttpRequest, HttpResponse, Receipt], object]
_View = TypeVar("_View", bound=Callable[..., HttpResponse])


def on_repeat(again: _Again) -> Callable[[_View], _View]:
    """For a view that sets cookies, as a browser drops the first answer to a double click."""

    def decorate(view: Any) -> Any:
        view.on_repeat = again
        return view

    return decorate


class SafeForms:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method == "POST":
            _ = guard_of(request).last_swap  # Before the view reads any row.
        response = self.get_response(request)
        if request.method != "POST" or response.status_code >= 500 or response.status_code == 400:
            return response
        guard = guard_of(request)
        if guard.submission and (receipt := receipt_of(guard.submission)):
            if receipt.request == guard.submission.request:
                _keep_answer(request, response, receipt)
            elif receipt.location:
                return _answer_again(request, receipt)
        if guard.refusal:
            response[REFUSAL_HEADER] = guard.refusal.value
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Unconfirmed):
            return preview_page(request, error.preview)
        if not isinstance(error, Http404 | ObjectDoesNotExist | Missing):
            return None
        if request.method != "POST":
            return None if isinstance(error, Http404) else not_found(request, error)
        guard_of(request).refusal = Code.GONE
        return gone_page(request)


def _keep_answer(request: HttpRequest, response: HttpResponse, receipt: Receipt) -> None:
    location = response.get("Location", "")
    told = [(each.level, str(each)) for each in messages.get_messages(request)] if location else []
    for level, text in told:
        messages.add_message(request, level, text)  # Reading them used them up.
    note_answer(receipt, location=location, messages=told, user=request.user.pk)


def _answer_again(request: HttpRequest, receipt: Receipt) -> HttpResponse:
    """Whatever the view made of the repeat, it changed nothing. Lead where the first answer led."""
    list(messages.get_messages(request))
    for level, text in receipt.messages:
        messages.add_message(request, level, text)
    response = HttpResponseRedirect(receipt.location, headers={REFUSAL_HEADER: Code.REPEAT.value})
    again = getattr(request.resolver_match and request.resolver_match.func, "on_repeat", None)
    if again and getattr(request, "csrf_processing_done", False):
        again(request, response, receipt)
    return response
