"""Whose practice a casual game can be."""

from leagues.core.queries.access import Viewer, account_players
from leagues.models import Player
from leagues.rules.names import name_key


def practising_as(user: Viewer) -> list[Player]:
    """The account's bowlers. Of two with one name, as from two leagues, the earlier keeps the practice."""
    by_name: dict[str, Player] = {}
    for player in account_players(user).order_by("pk"):
        by_name.setdefault(name_key(player.name), player)
    return list(by_name.values())
