"""A browser is known by a long-lived cookie, which signing in or out does not touch."""

import hashlib

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from leagues.core.services.links import grant
from leagues.models import Link
from leagues.models.tokens import new_secret

_COOKIE = "device"
_COOKIE_SECONDS = 400 * 24 * 3600  # The most that browsers allow.


def _hashed(cookie: str) -> str:
    return hashlib.sha256(cookie.encode(errors="replace")).hexdigest()[:32]


def device_of(request: HttpRequest) -> str:
    cookie = request.COOKIES.get(_COOKIE)
    return _hashed(cookie) if cookie else ""


def admit(request: HttpRequest, response: HttpResponse, link: Link) -> HttpResponse:
    """Let this browser keep what the link allows."""
    cookie = request.COOKIES.get(_COOKIE) or new_secret()
    grant(link=link, device=_hashed(cookie))
    response.set_cookie(
        _COOKIE, cookie, _COOKIE_SECONDS, secure=settings.SESSION_COOKIE_SECURE, httponly=True, samesite="Lax"
    )
    return response
