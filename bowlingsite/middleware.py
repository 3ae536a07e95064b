import logging
import time
from collections.abc import Callable
from ipaddress import ip_address

from django.conf import settings
from django.contrib.sessions.middleware import SessionMiddleware
from django.core.exceptions import MiddlewareNotUsed
from django.http import Http404, HttpRequest, HttpResponse

from bowlingsite.sizes import largest_body
from bowlingsite.views import error_page

Handler = Callable[[HttpRequest], HttpResponse]

_SLOW_SECONDS = 5
_log = logging.getLogger("bowlingsite.requests")


class Sessions(SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        if request.method in ("GET", "HEAD"):
            # A new password ends a session on any page. A reader must not write, so the row waits to expire.
            request.session.delete = lambda session_key=None: None  # type: ignore[method-assign]


def trust_proxies(get_response: Handler) -> Handler:
    """Take the visitor's address and scheme from a configured proxy's headers, and from nobody else's."""
    if not settings.TRUSTED_PROXIES:
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponse:
        meta = request.META
        if _is_proxy(meta["REMOTE_ADDR"]):
            meta["REMOTE_ADDR"] = _visitor(meta["REMOTE_ADDR"], meta.get("HTTP_X_FORWARDED_FOR", ""))
            if meta.get("HTTP_X_FORWARDED_PROTO", "").partition(",")[0].strip().lower() == "https":
                meta["wsgi.url_scheme"] = "https"
        return get_response(request)

    return middleware


def _is_proxy(address: str) -> bool:
    return any(ip_address(address) in network for network in settings.TRUSTED_PROXIES)


def _visitor(address: str, forwarded_for: str) -> str:
    """The visitor's address.

    Each proxy appends its caller, so what precedes the last stranger may be made up.
    """
    hops = forwarded_for.split(",")
    while hops and _is_proxy(address):
        try:
            address = str(ip_address(hops.pop().strip().partition("%")[0]))
        except ValueError:
            break
    return address


def log_requests(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        started = time.monotonic()
        response = get_response(request)
        seconds = time.monotonic() - started
        if settings.LOG_REQUESTS or seconds > _SLOW_SECONDS:
            visitor, status = request.META["REMOTE_ADDR"], response.status_code
            _log.info("%s %s %r %d %.0f ms", visitor, request.method, request.path, status, seconds * 1000)
        return response

    return middleware


def refuse_unusable(get_response: Handler) -> Handler:
    """Turn away an oversized body before it is read, and a path that PostgreSQL could not look up.

    Django has no handler for a wrong method, so that gets its page here too.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH", "")
        if length.isdecimal() and int(length) > (largest := largest_body(request.META)):
            return error_page("too_large" if largest == settings.LARGEST_REQUEST else "backup_too_large", 413)
        if "\0" in request.path_info:
            raise Http404
        response = get_response(request)
        is_wrong_method = response.status_code == 405
        return error_page("wrong_method", 405, allow=response["Allow"]) if is_wrong_method else response

    return middleware
