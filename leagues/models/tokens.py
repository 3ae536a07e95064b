import secrets


def new_secret() -> str:
    return secrets.token_urlsafe(16)


def new_revision() -> str:
    """A new revision. It is random, so that a rolled-back or restored one is never met again in a cache."""
    return secrets.token_hex(8)


def setup_part(season_revision: str) -> str:
    """The half of a revision that a game's last ball leaves alone.

    Such a ball changes no rule, roster, match or override.
    """
    return season_revision[:8]
