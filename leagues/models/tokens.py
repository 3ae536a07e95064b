import secrets


def new_secret() -> str:
    return secrets.token_urlsafe(16)


def new_revision() -> str:
    """Random, not counted, so that a rolled-back or restored revision is never met again in a cache."""
    return secrets.token_hex(8)


def setup_part(season_revision: str) -> str:
    """The half that a game's last ball leaves alone, as it changes no rule, roster, match or override."""
    return season_revision[:8]
