"""Whose practice a casual game can be."""

from leagues.core.queries.access import Viewer
from leagues.models import Player
from leagues.rules.names import name_key


def practising_as(user: Viewer) -> list[Player]:
    """The account's bowlers. Of two with one name, as from two leagues, the earlier keeps the practice."""
    by_name: dict[str, Player] = {}
    for player in Player.objects.filter(account=user.pk, merged_into=None).order_by("pk") if user.pk else ():
        by_name.setdefault(name_key(player.name), player)
    return list(by_name.values())
