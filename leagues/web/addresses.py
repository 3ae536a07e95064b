"""Full addresses of this site, to hand to other people."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from bowlingsite.network import LOOPBACK_HOSTS
from leagues.models import Link


def absolute_url(request: HttpRequest, path: str) -> str:
    """An address to hand to someone else."""
    if settings.SITE_URL:
        return settings.SITE_URL + path
    url = request.build_absolute_uri(path)
    return settings.LAN_URL + path if settings.LAN_URL and is_local(url) else url


def site_url(request: HttpRequest) -> str:
    """The start of such addresses, with no slash at the end."""
    return absolute_url(request, "/").removesuffix("/")


def link_url(request: HttpRequest, link: Link) -> str:
    return absolute_url(request, reverse("open_link", args=[link.secret]))


def is_local(url: str) -> bool:
    """Whether an address leads here only from this computer."""
    return urlsplit(url).hostname in LOOPBACK_HOSTS
