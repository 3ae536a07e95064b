"""This machine's addresses and ports."""

import errno
import socket
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from ipaddress import IPv4Address

import ifaddr
from django.core.management import CommandError

LOOPBACK = "127.0.0.1"
LOOPBACK_HOSTS = ("localhost", LOOPBACK, "::1")
EVERY_ADDRESS = "0.0.0.0"
_SECONDS_REMEMBERED = 3


def lan_addresses() -> list[str]:
    """This machine's addresses on its networks. They are read from the adapters, so nothing is sent."""
    return list(_read_adapters(time.monotonic() // _SECONDS_REMEMBERED))


@lru_cache(maxsize=1)
def _read_adapters(spell: float) -> list[str]:
    """Once in each spell, as a laptop changes networks but every ball may ask."""
    ips = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    return likeliest_for_phones(ip for ip in ips if isinstance(ip, str))


def likeliest_for_phones(addresses: Iterable[str]) -> list[str]:
    """Order addresses by how likely a phone is to reach them.

    Wi-Fi routers hand out 192.168.x.x or 10.x.x.x; the rest are more often containers and VPNs.
    """
    usable = [ip for ip in map(IPv4Address, addresses) if not ip.is_loopback and not ip.is_link_local]
    return sorted(map(str, usable), key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))


@contextmanager
def claim_port(address: str, port: int) -> Iterator[None]:
    """Refuse a port that is in use, and keep other copies of this server off it.

    Granian's listeners share a port with any that are like them, and it opens them only when its workers
    are up. Holding the UDP port of the same number settles which copy has it from the start.
    """
    with ExitStack() as held:
        try:
            held.enter_context(socket.socket(type=socket.SOCK_DGRAM)).bind((LOOPBACK, port))
            try_port(address, port)
        except OSError as error:
            raise CommandError(
                f"{port_fault(port, error)} If the site is running already, open http://{LOOPBACK}:{port}/. "
                f"Otherwise choose another port, such as --port {8001 if port == 8000 else 8000}."
            ) from error
        yield


def try_port(address: str, port: int) -> None:
    """Raises OSError if it cannot be had."""
    socket.create_server((address, port)).close()


def port_fault(port: int, error: Exception) -> str:
    is_taken = isinstance(error, OSError) and error.errno == errno.EADDRINUSE
    return f"Port {port} is {'already in use' if is_taken else 'not open to this program'}."


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        probe.settimeout(1)
        return probe.connect_ex((LOOPBACK, port)) == 0
