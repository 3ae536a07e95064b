import secrets


def new_secret() -> str:
    return secrets.token_urlsafe(16)


def new_revision() -> str:
    """A new revision. It is random, so that a rolled-back or restored one is never met again in a cache."""
    return secrets.token_hex(8)


def new_seed() -> int:
    """For a draw. It is short enough to read out, and nobody chooses it."""
    return 100_000_000 + secrets.randbelow(900_000_000)
