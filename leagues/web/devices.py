"""A browser is known by a long-lived cookie, which signing in or out does not touch."""

import hashlib
import re
from collections.abc import Iterable
from ipaddress import IPv6Address, IPv6Network

from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from leagues.core.services.links import grant, note_browser
from leagues.models import Link
from leagues.models.tokens import new_secret

_COOKIE = "device"
_ME = "me"
_MOST_CHOSEN = 8
_COOKIE_SECONDS = 400 * 24 * 3600  # The most that browsers allow.


def _hashed(cookie: str) -> str:
    return hashlib.sha256(cookie.encode(errors="replace")).hexdigest()[:32]


def device_of(request: HttpRequest) -> str:
    cookie = request.COOKIES.get(_COOKIE)
    return _hashed(cookie) if cookie else ""


def network_of(request: HttpRequest) -> str:
    """A keyed hash of the visitor's address. With IPv6, one household has a whole /64."""
    address = request.META.get("REMOTE_ADDR", "")
    if ":" in address:
        parsed = IPv6Address(address)
        address = str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
    return salted_hmac("guest address", address).hexdigest()[:32]


def admit(request: HttpRequest, response: HttpResponse, link: Link) -> HttpResponse:
    """Let this browser keep what the link allows. Raises Refused."""
    let_in(request, link)
    return remember_device(request, response, link)


def let_in(request: HttpRequest, link: Link) -> None:
    """The first half of `admit`, which holds for the rest of this request."""
    request.COOKIES[_COOKIE] = request.COOKIES.get(_COOKIE) or new_secret()
    is_free = request.user.is_authenticated or link.kind == Link.Kind.OWNER  # Starting a sheet pays for that.
    grant(link=link, device=device_of(request), network="" if is_free else network_of(request))
    if isinstance(request.user, User):
        note_browser(account=request.user, device=device_of(request))


@receiver(user_logged_in)
def _note_sign_in(request: HttpRequest, user: User, **others: object) -> None:
    """The site, its admin and one-time links each sign people in, and only this signal hears of all three."""
    if device := device_of(request):
        note_browser(account=user, device=device)


def remember_device(request: HttpRequest, response: HttpResponse, link: Link) -> HttpResponse:
    """The second half of `admit`. A bowler's own link also says "This is me"."""
    if link.player_id:
        others = [other for other in chosen_bowlers(request) if other != link.player_id]
        choose_bowlers(response, [*others, link.player_id])
    _keep(response, _COOKIE, request.COOKIES[_COOKIE])
    return response


def chosen_bowlers(request: HttpRequest) -> list[int]:
    """The ids of the players that were chosen here as "This is me". Anyone can choose anyone."""
    return [int(pk) for pk in re.findall(r"[0-9]{1,18}", request.COOKIES.get(_ME, ""))][-_MOST_CHOSEN:]


def choose_bowlers(response: HttpResponse, players: Iterable[int]) -> None:
    _keep(response, _ME, ".".join(map(str, players)))


def _keep(response: HttpResponse, name: str, value: str) -> None:
    response.set_cookie(
        name, value, _COOKIE_SECONDS, secure=settings.SESSION_COOKIE_SECURE, httponly=True, samesite="Lax"
    )
