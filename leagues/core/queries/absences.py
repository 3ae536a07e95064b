"""Who has said that they are out, and who stands in for them."""

import datetime
from collections import defaultdict
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.functions import Coalesce

from leagues.models import Absence, Registration, Season
from leagues.rules.match.expected import with_expected_lineups
from leagues.rules.season.replay import SeasonResult, replay


def absences_of(season: Season) -> QuerySet[Any]:
    """Each has the ids of its `bowler` and their `cover`: its players, or whom those were merged into."""
    return Absence.objects.filter(season=season.pk).annotate(
        bowler=Coalesce("player__merged_into", "player"),
        cover=Coalesce("substitute__merged_into", "substitute"),
    )


def out_by_date(
    season: Season, date: datetime.date | None = None
) -> defaultdict[datetime.date, dict[int, int | None]]:
    """Who is out, on one date or on all. A substitute who has left the season is none."""
    rows = absences_of(season).filter(date=date) if date else absences_of(season)
    is_here = Exists(Registration.objects.filter(season=season.pk, player=OuterRef("cover")))
    out: defaultdict[datetime.date, dict[int, int | None]] = defaultdict(dict)
    for night, bowler, cover, can_bowl in rows.order_by("pk").values_list("date", "bowler", "cover", is_here):
        out[night][bowler] = out[night].get(bowler) or (cover if can_bowl else None)
    return out


def as_expected(season: Season, result: SeasonResult) -> SeasonResult:
    """The season as it will be once those who are out are in its lineups. It is for fees and blank recaps."""
    out = out_by_date(season)
    return replay(with_expected_lineups(result, out), result) if out else result
