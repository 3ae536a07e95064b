"""Reads settings from environment variables. A wrong one stops the program with a plain message."""

import os
import socket
import sys
from collections.abc import Iterator
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import dj_database_url

from bowlingsite.network import lan_addresses

_POSTGRESQL_SCHEMES = ("postgres://", "postgresql://")
# Only the local network can give these names a meaning, so no outside page can point one at this site.
_LOCAL_NAMES = (".localhost", ".local", ".lan", ".home.arpa", ".internal", "127.0.0.1", "0.0.0.0", "[::1]")


def flag(name: str) -> bool:
    value = os.environ.get(name, "").strip().lower()
    if value not in {"", "0", "false", "no", "off", "1", "true", "yes", "on"}:
        sys.exit(f"{name} must be 1 or 0.")
    return value in {"1", "true", "yes", "on"}


def flag_if_set(name: str) -> bool | None:
    return flag(name) if os.environ.get(name, "").strip() else None


def words(name: str) -> list[str]:
    return os.environ.get(name, "").replace(",", " ").split()


def site_url() -> str:
    url = os.environ.get("BOWLING_SITE_URL", "").strip().rstrip("/")
    try:
        parts = urlsplit(url)
        is_origin = parts.hostname and parts.port != 0 and url == f"{parts.scheme}://{parts.netloc}"
    except ValueError:
        is_origin = False
    if url and not (is_origin and url.startswith(("http://", "https://"))):
        sys.exit("BOWLING_SITE_URL must be an address with no path, such as https://scores.example.org")
    return url


class _AndOwnAddresses(list[str]):
    """Django goes through this for each request, so it can follow a laptop from one network to the next."""

    def __iter__(self) -> Iterator[str]:
        yield from super().__iter__()
        yield from lan_addresses()


def allowed_hosts(site_url: str) -> list[str]:
    public = [urlsplit(site_url).hostname or ""] if site_url else []
    return _AndOwnAddresses([*public, *words("BOWLING_ALLOWED_HOSTS"), *_LOCAL_NAMES, socket.gethostname()])


def trusted_proxies() -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(word, strict=False) for word in words("BOWLING_TRUSTED_PROXIES")]
    except ValueError:
        sys.exit("BOWLING_TRUSTED_PROXIES must list addresses or networks, such as 127.0.0.1,10.0.0.0/8")


def time_zone() -> str:
    name = os.environ.get("BOWLING_TIME_ZONE") or "UTC"
    try:
        return ZoneInfo(name).key
    except (KeyError, ValueError, OSError):
        sys.exit(f"BOWLING_TIME_ZONE must be a name such as America/Chicago, not {name!r}.")


def database_wait() -> int:
    wait = os.environ.get("BOWLING_DATABASE_WAIT") or "60"
    if not (wait.isdecimal() and len(wait) < 5 and 1 <= int(wait) <= 3600):
        sys.exit("BOWLING_DATABASE_WAIT must be a number of seconds from 1 to 3600.")
    return int(wait)


def database(data_dir: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL")
    chosen = _postgresql(url) if url else _sqlite(data_dir, database_wait())
    return chosen | {"CONN_MAX_AGE": 600}


def _sqlite(data_dir: Path, wait: int) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": data_dir / "bowling.sqlite3",
        "OPTIONS": {
            # Taking the write lock at BEGIN makes writers queue; upgrading a read lock would fail at once.
            "transaction_mode": "IMMEDIATE",
            "timeout": wait,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def _postgresql(url: str) -> dict[str, Any]:
    try:
        parsed: dict[str, Any] = dict(dj_database_url.parse(url, conn_health_checks=True))
    except ValueError:
        parsed = {}
    if not url.startswith(_POSTGRESQL_SCHEMES) or not parsed.get("NAME"):
        sys.exit(
            "DATABASE_URL must look like postgres://USER:PASSWORD@HOST:5432/NAME, with any special "
            "characters percent-encoded. Leave it unset to use SQLite."
        )
    try:
        import psycopg  # noqa: F401
    except ImportError:
        sys.exit(
            "DATABASE_URL is set, but PostgreSQL's client library is missing. "
            "Run pip install 'psycopg[binary]', or install libpq (on Debian: apt install libpq5)."
        )
    # Without limits, a silent network would hold a server thread for ever.
    limits = {"connect_timeout": 5, "tcp_user_timeout": 15_000}
    # PgBouncer may give each statement another connection, where such a cursor would not exist.
    return parsed | {"OPTIONS": limits | parsed.get("OPTIONS", {}), "DISABLE_SERVER_SIDE_CURSORS": True}
