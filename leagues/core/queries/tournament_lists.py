"""The order in which tournaments are listed."""

import datetime
from typing import Any

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When
from django.utils import timezone

from leagues.core.queries.access import Viewer, readable_tournaments
from leagues.models import Squad, Tournament

_NEAREST = 3


def coming_first(tournaments: QuerySet[Tournament]) -> QuerySet[Any]:
    """One `is_coming` while it has a day to come. The soonest is first, and the rest go from the latest."""
    # Somewhere it is still yesterday.
    day = timezone.localdate() - datetime.timedelta(days=1)
    later = Exists(Squad.objects.filter(event__tournament=OuterRef("pk"), date__gte=day))
    coming = Q(is_archived=False) & (Q(date__gte=day) | later)
    marked = tournaments.annotate(is_coming=Case(When(coming, then=True), default=False))
    return marked.order_by("-is_coming", Case(When(is_coming=True, then="date")), "-date", "name", "pk")


def nearest_tournaments(user: Viewer, device: str) -> list[Tournament]:
    """The few that other pages offer this visitor."""
    return list(coming_first(readable_tournaments(user, device))[:_NEAREST])
