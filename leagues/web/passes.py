"""A link leads to an address with no secret in it, and that is what a chat app hands to the real browser.

So the address carries a pass, which for a few minutes lets another browser in as the link would.
"""

from collections.abc import Callable
from datetime import timedelta

from django.core.signing import BadSignature, TimestampSigner
from django.http import HttpRequest, HttpResponse

from leagues.errors import Refused
from leagues.models import Link
from leagues.web.devices import device_of, let_in, remember_device

PASS = "pass"
_LIFE = timedelta(minutes=15)
_Handler = Callable[[HttpRequest], HttpResponse]


def pass_for(link: Link) -> str:
    return _signer(link).sign(str(link.pk))


def unused_pass(request: HttpRequest) -> Link | None:
    """The link whose pass this request carries, unless the browser has already opened it."""
    link = _link_of(request.GET[PASS]) if request.method == "GET" and PASS in request.GET else None
    return link if link and not link.grants.filter(device=device_of(request)).exists() else None


def honour_passes(get_response: _Handler) -> _Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not (link := unused_pass(request)):
            return get_response(request)
        try:
            let_in(request, link)
        except Refused:
            return get_response(request)
        return remember_device(request, get_response(request), link)

    return middleware


def _signer(link: Link) -> TimestampSigner:
    return TimestampSigner(sep=".", salt=f"pass {link.secret}")


def _link_of(signed: str) -> Link | None:
    pk = signed.partition(".")[0]
    link = Link.objects.filter(pk=pk).first() if pk.isascii() and pk.isdigit() and len(pk) < 19 else None
    try:
        return link if link and _signer(link).unsign(signed, max_age=_LIFE) else None
    except BadSignature:
        return None
