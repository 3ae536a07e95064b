"""Shortens private bowlers' names for those outside their league.

Authorising notes which league a page shows, and its names are masked on the way out. So no view need think of
it, and caches hold one copy for all. A file is not a page: its view masks the values that it is made from.
"""

import re
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers

from leagues.core.queries.access import member_leagues
from leagues.core.queries.privacy import OPEN, Privacy, privacy_of
from leagues.web.devices import device_of

_NOTED = "leagues.privacy"
_LINK_TO_BOWLER = re.compile(r'<a\b[^>]*\bhref="[^"]*/bowlers/([0-9]+)/[^>]*>')


def privacy_for(request: HttpRequest, *leagues: int) -> Privacy:
    """What this visitor may not see of these leagues."""
    privacy = privacy_of(*leagues)
    if not privacy.players:
        return OPEN
    outside = set(leagues) - set(
        member_leagues(request.user, device_of(request)).values_list("pk", flat=True)
    )
    return privacy if outside == set(leagues) else privacy_of(*outside) if outside else OPEN


def keep_private(request: HttpRequest, privacy: Privacy) -> None:
    request.META[_NOTED] = privacy


def kept_private(request: HttpRequest) -> Privacy:
    """What is kept from this visitor, once the view has authorised them."""
    privacy: Privacy = request.META.get(_NOTED, OPEN)
    return privacy


def masked_html(html: str, privacy: Privacy) -> str:
    """With short names, and no link to a page that is not there for outsiders."""
    if not privacy.players:
        return html
    unlinked = _LINK_TO_BOWLER.sub(lambda link: "<a>" if int(link[1]) in privacy.players else link[0], html)
    return privacy.mask.html(unlinked)


def mask_pages(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        response, privacy = get_response(request), kept_private(request)
        if privacy.players and response.get("Content-Type", "").startswith("text/html"):
            response.content = masked_html(response.text, privacy).encode()
        if _NOTED in request.META:
            patch_vary_headers(response, ["Cookie"])
        return response

    return middleware
