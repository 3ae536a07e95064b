"""Mark who is a junior, or has asked for privacy."""

from collections.abc import Mapping

from leagues.accounts.queries import exclusive_players
from leagues.core.services.describing import describe_changes
from leagues.core.services.writing import Actor, Scope, changing
from leagues.errors import Code, Refused
from leagues.models import Player


def mark_private(*, marks: Mapping[int, Mapping[str, bool]], actor: Actor) -> None:
    """`marks` has the new `is_junior` or `asks_privacy` of each player, by id. They hold in every league."""
    with changing(Scope(players=tuple(marks)), actor=actor, action="privacy") as write:
        own = set(exclusive_players(actor.user).filter(pk__in=marks).values_list("pk", flat=True))
        for player in Player.objects.filter(pk__in=marks).order_by("name", "pk"):
            values = marks[player.pk]
            if player.merged_into:
                raise Refused(Code.STALE, f"{player} has just been merged into {player.merged_into}.")
            if player.pk not in own and any(
                getattr(player, name) and not now for name, now in values.items()
            ):
                raise Refused(
                    Code.FORBIDDEN,
                    f"{player} also bowls in another league, so an administrator unticks them.",
                )
            write.note(*describe_changes(player, values))
            Player.objects.filter(pk=player.pk).update(**values)
