"""A bowler's frames in Baker games, as far as one visitor may see them."""

from collections import defaultdict
from dataclasses import replace

from django.db.models import Q

from leagues.core.queries.access import Viewer, tournaments_showing
from leagues.core.queries.baker import baker_games
from leagues.models import Game, Player
from leagues.rules.baker import FrameFigures, frame_figures
from scoring import VARIANTS


def baker_career(player: Player, user: Viewer, device: str) -> list[FrameFigures]:
    """Named for each tournament and for practice, the latest first. Each way of scoring is apart."""
    visible = Q(entry__event__tournament__in=tournaments_showing(player, user, device))
    if user.is_superuser or (user.is_authenticated and player.account_id == user.pk):
        visible |= Q(entry=None)
    games = Game.objects.filter(visible, pk__in=player.baker_turns.values("game"))
    columns = ("pk", "entry__event__tournament", "entry__event__tournament__name", "scoring")
    rows = list(games.order_by("-date", "-pk").values_list(*columns))
    played = baker_games(games) if rows else {}
    groups = defaultdict(list)
    for pk, tournament, name, scoring in rows:
        if pk in played:
            variant = "" if scoring == "standard" else f": {VARIANTS[scoring].label}"
            groups[tournament, (name or "Practice") + variant].append(played[pk])
    return [
        replace(figures, name=label)
        for (_, label), own in groups.items()
        if (figures := frame_figures(own).get(player.pk))
    ]
