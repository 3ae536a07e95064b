"""How far a league's letters have got."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Max

from leagues.models import League, Letter, Season


class Outbox(NamedTuple):
    waiting: list[Letter]
    failed: list[Letter]
    sent: int


def outbox_of(league: League) -> Outbox:
    letters, status = Letter.objects.filter(season__league=league), Letter.Status
    listed = letters.select_related("player").defer("text", "stop_url").order_by("-pk")
    return Outbox(
        waiting=list(listed.filter(status__in=[status.WAITING, status.SENDING])),
        failed=list(listed.filter(status__in=[status.FAILED, status.UNSURE])),
        sent=letters.filter(status=status.SENT).count(),
    )


def last_mailed(season: Season) -> dict[str, datetime]:
    """By topic."""
    letters = Letter.objects.filter(season=season).values_list("topic").annotate(Max("asked_at"))
    return dict(letters)
