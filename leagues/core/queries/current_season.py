"""Which season a league is in. Its page, the list of leagues and the home page all ask here."""

from collections.abc import Iterable

from django.db.models import OuterRef, Subquery

from leagues.models import League, Season, Week
from leagues.rules.season.current import Dates, current_of


def current_seasons(leagues: Iterable[League]) -> dict[int, int]:
    """By league id, the id of its current season. A league with no season is left out."""
    today = {league.pk: league.today() for league in leagues}
    nights = Week.objects.filter(season=OuterRef("pk")).values("date")
    rows = Season.objects.filter(league__in=today).values_list(
        "league", "pk", "is_archived", Subquery(nights[:1]), Subquery(nights.reverse()[:1])
    )
    seasons: dict[int, list[Dates]] = {}
    for league, *dates in rows:
        seasons.setdefault(league, []).append(Dates(*dates))
    return {league: current_of(own, today[league]).season for league, own in seasons.items()}
