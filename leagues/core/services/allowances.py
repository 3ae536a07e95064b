"""Limits what visitors with no account can store in a day. It is counted in balls, or their worth in room.

A full 48-lane centre spends about 100,000 in a day, and a league match 600.
"""

from django.db.models import F
from django.utils import timezone

from leagues.core.queries.scopes import Scope
from leagues.core.services.actors import Actor
from leagues.errors import Code, Refused
from leagues.models import Allowance

BALL, CHANGE, NEW_SHEET = 1, 10, 20
MOST_BY_NETWORK, MOST_BY_ALL, MOST_BY_LINK = 500_000, 1_000_000, 20_000


def charge(actor: Actor, scope: Scope, cost: int) -> None:
    if actor.network and not actor.account:
        part = f"sheet:{scope.sheet}" if scope.sheet else f"competition:{scope.owner}"
        spend(cost, network=actor.network, league_part=part if scope.owner else "")


def spend(cost: int, *, network: str, league_part: str = "") -> None:
    """Call this inside the write, whose refusal takes it back.

    Each `league_part`, such as a match, has its own allowance, so that no stranger can stop a league night.
    """
    if league_part:
        _spend(cost, league_part, MOST_BY_LINK, "through this link")
    else:
        _spend(cost, network, MOST_BY_NETWORK, "from this network")
        _spend(cost, "all", MOST_BY_ALL, "on this site")


def clear_old_allowances() -> None:
    Allowance.objects.filter(day__lt=timezone.localdate()).delete()


def _spend(cost: int, holder: str, most: int, where: str) -> None:
    today = {"day": timezone.localdate(), "holder": holder}
    with_room = Allowance.objects.filter(**today, spent__lte=most - cost)
    if not with_room.update(spent=F("spent") + cost):
        Allowance.objects.bulk_create([Allowance(**today)], ignore_conflicts=True)
        if not with_room.update(spent=F("spent") + cost):
            raise Refused(
                Code.LIMIT,
                f"Visitors with no account have stored as much {where} as one day allows. "
                "Sign in, or go on tomorrow.",
            )
