"""Full addresses of this site, to hand to other people."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from django.http import HttpRequest
from django.urls import reverse

from bowlingsite.network import LOOPBACK_HOSTS
from bowlingsite.phones import listening_now
from leagues.core.queries.site_settings import public_address
from leagues.models import Link

# Reserved for private use, or given out by home routers.
_PRIVATE_ENDINGS = (
    *(".localhost", ".local", ".home.arpa", ".internal", ".test", ".example", ".invalid"),
    *(".localdomain", ".lan", ".home", ".corp", ".intranet", ".private", ".fritz.box"),
)


def absolute_url(request: HttpRequest, path: str) -> str:
    """An address to hand to someone else."""
    if address := public_address():
        return address + path
    url = request.build_absolute_uri(path)
    listening = listening_now() if is_local(url) else None
    for_phones = listening.urls_for_phones() if listening else []
    return for_phones[0] + path if for_phones else url


def site_url(request: HttpRequest) -> str:
    """The start of such addresses, with no slash at the end."""
    return absolute_url(request, "/").removesuffix("/")


def link_url(request: HttpRequest, link: Link) -> str:
    return absolute_url(request, reverse("open_link", args=[link.secret]))


def is_local(url: str) -> bool:
    """Whether an address leads here only from this computer."""
    return urlsplit(url).hostname in LOOPBACK_HOSTS


def is_on_the_internet(url: str) -> bool:
    """Whether someone else's server could fetch an address, as far as the address itself tells."""
    host = (urlsplit(url).hostname or "").removesuffix(".")
    try:
        return ip_address(host).is_global
    except ValueError:
        return "." in host and not f".{host}".endswith(_PRIVATE_ENDINGS)
