"""Which of a season's matches hold something, and where they are bowled."""

from django.db.models import Exists, Min, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce

from leagues.core.queries.absences import absences_of
from leagues.models import Game, HandicapOverride, Match, Roll, Season, Side
from leagues.rules.facts import ABSENT, BOWLED, DUMMY, PARTIAL


def used_sides(season: Season) -> QuerySet[Side]:
    """The sides that hold something that must not be lost. A lineup alone can be made again.

    So can the absence of a bowler who said that they would be out, until it is part of a result.
    """
    games = Game.objects.filter(side=OuterRef("pk")).annotate(
        night=Coalesce("side__match__date", "side__match__week__date")
    )
    foretold = absences_of(season).filter(bowler=OuterRef("player"), date=OuterRef("night"))
    awaited = Game.objects.filter(side__match=OuterRef("side__match"), status=BOWLED, total=None)
    is_marked = Q(status__in=[DUMMY, PARTIAL]) | Q(~Exists(foretold) | ~Exists(awaited), status=ABSENT)
    return Side.objects.filter(team__season=season).filter(
        Q(match__is_closed=True)
        | Q(forfeit=True)
        | Q(points_override__isnull=False)
        | Exists(games.filter(Q(total__isnull=False) | is_marked))
        | Exists(Roll.objects.filter(game__side=OuterRef("pk")))
        | Exists(HandicapOverride.objects.filter(side=OuterRef("pk")))
    )


def used_matches(season: Season) -> QuerySet[Match]:
    return Match.objects.filter(pk__in=used_sides(season).values("match"))


def first_lane(season: Season) -> int:
    return Match.objects.filter(week__season=season).aggregate(first=Min("lane"))["first"] or 1
