"""What the secretary's set-up pages have in common."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict

from leagues.views.access import get_season

_View = Callable[..., HttpResponse]


def secretary_of_season(view: _View) -> _View:
    """Give the view the season in place of its slug, for that league's secretaries only."""

    @login_required
    @wraps(view)
    def authorised(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponse:
        return view(request, get_season(request, slug, manage=True), **arguments)

    return authorised


def posted(request: HttpRequest, action: str | None = None) -> QueryDict | None:
    """A form's data if it was sent. On a page with several, each one's button names its `action`."""
    sent = request.method == "POST" and action in (None, request.POST.get("action"))
    return request.POST if sent else None
