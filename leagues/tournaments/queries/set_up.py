"""What the pages that set a tournament up need to know."""

import datetime
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When
from django.utils import timezone

from leagues.core.queries.site_settings import site_time_zone
from leagues.models import Game, League, Season, Squad, TeamTotal, Tournament
from leagues.rules.money.amounts import USUAL_CURRENCY


def coming_first(tournaments: QuerySet[Tournament]) -> QuerySet[Any]:
    """One `is_coming` while it has a day to come. The soonest is first, and the rest go from the latest."""
    # Somewhere it is still yesterday.
    day = timezone.localdate() - datetime.timedelta(days=1)
    later = Exists(Squad.objects.filter(event__tournament=OuterRef("pk"), date__gte=day))
    coming = Q(is_archived=False) & (Q(date__gte=day) | later)
    marked = tournaments.annotate(is_coming=Case(When(coming, then=True), default=False))
    return marked.order_by("-is_coming", Case(When(is_coming=True, then="date")), "-date", "name", "pk")


def usual_settings(account: User) -> dict[str, Any]:
    """Those of the account's latest tournament, or else of their latest league."""
    last = account.tournaments.order_by("pk").values("time_zone", "paper", "currency").last()
    if last:
        return dict(last)
    league = account.leagues.order_by("pk").last()
    books = Season.objects.filter(league__secretaries=account).exclude(currency="").order_by("pk")
    return {
        "time_zone": league.time_zone if league else site_time_zone(),
        "paper": league.paper if league else League.Paper.LETTER,
        "currency": books.values_list("currency", flat=True).last() or USUAL_CURRENCY,
    }


def can_be_deleted(tournament: Tournament) -> bool:
    return not (
        tournament.ledger.exists()
        or Game.objects.filter(entry__event__tournament=tournament).begun().exists()
        or TeamTotal.objects.filter(stage__event__tournament=tournament).exists()
    )
