"""Applies the site's settings to each request, as Django reads its own only at start-up."""

from collections.abc import Callable
from urllib.parse import urlsplit

from django.core.exceptions import DisallowedHost
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.utils import timezone

from leagues.core.queries.site_settings import SiteZone, chosen_addresses

_SENT_FROM = "leagues.origin"


class ApplySiteSettings:
    """A request at an address that Django knows by itself costs no query."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self._hosts: list[str] = []

    def __call__(self, request: HttpRequest) -> HttpResponse:
        own, origin = f"{request.scheme}://{self._admit_host(request)}", request.META.get("HTTP_ORIGIN")
        # Behind a proxy, the browser's address is not the one that arrives. The CSRF check compares the two.
        if origin and origin != own and origin in chosen_addresses():
            request.META |= {"HTTP_ORIGIN": own, _SENT_FROM: origin}
        with timezone.override(SiteZone()):
            return self.get_response(request)

    def _admit_host(self, request: HttpRequest) -> str:
        try:
            return request.get_host()
        except DisallowedHost:
            host: str = request.META.get("HTTP_HOST", "")
            if not self._is_chosen(split_domain_port(host)[0]):
                raise
        request.get_host = lambda: host  # type: ignore[method-assign]
        return host

    def _is_chosen(self, name: str) -> bool:
        try:
            self._hosts = [split_domain_port(urlsplit(each).netloc)[0] for each in chosen_addresses()]
        except Error:
            if name not in self._hosts:  # Otherwise the pages that need no database can still be shown.
                raise
        return bool(name) and name in self._hosts


def address_in_browser(request: HttpRequest) -> str:
    """The site's address as the browser that sent a form has it, whatever a proxy has made of that."""
    sent = request.META.get(_SENT_FROM) or request.META.get("HTTP_ORIGIN")
    return str(sent or f"{request.scheme}://{request.get_host()}")
