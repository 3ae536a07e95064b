import secrets

from django.utils.crypto import salted_hmac


def new_secret() -> str:
    return secrets.token_urlsafe(16)


def new_revision() -> str:
    """A new revision. It is random, so that a rolled-back or restored one is never met again in a cache."""
    return secrets.token_hex(8)


def new_seed(subject: str = "") -> int:
    """For a draw: short enough to read out, and nobody can foresee it. One `subject` always gets the same."""
    digest = salted_hmac("draw", subject or new_secret(), algorithm="sha256").digest()
    return 100_000_000 + int.from_bytes(digest) % 900_000_000
