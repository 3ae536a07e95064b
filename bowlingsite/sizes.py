"""How much a request may send. The server must know before it reads the body, and so without the database."""

from datetime import timedelta
from typing import Any
from urllib.parse import parse_qs, urlencode

from django.conf import settings
from django.core.signing import BadSignature, TimestampSigner

_PERMIT = "room"
_PERMIT_LASTS = timedelta(days=1)
_DECIDED = "bowlingsite.largest_body"


def with_room_for_a_backup(path: str) -> str:
    """An address that takes a larger upload. Give it only to someone who may restore."""
    return f"{path}?{urlencode({_PERMIT: _signer(path).sign('')})}"


def largest_body(environ: dict[str, Any]) -> int:
    """The front and Django both ask, and get one answer though a restore changes the key in between."""
    if _DECIDED not in environ:
        environ[_DECIDED] = str(
            settings.LARGEST_RESTORE if _has_permit(environ) else settings.LARGEST_REQUEST
        )
    return int(environ[_DECIDED])


def _has_permit(environ: dict[str, Any]) -> bool:
    if not (permits := parse_qs(environ.get("QUERY_STRING", "")).get(_PERMIT)):
        return False
    try:
        _signer(environ["PATH_INFO"]).unsign(permits[0], max_age=_PERMIT_LASTS)
    except BadSignature:
        return False
    return True


def _signer(path: str) -> TimestampSigner:
    return TimestampSigner(sep=".", salt=f"room {path}")
