"""Leagues, their seasons and the people who have bowled in them."""

from collections.abc import Iterable

from django.db.models import F, OuterRef, Q, QuerySet, Subquery

from leagues.core.queries.current_season import current_seasons
from leagues.models import League, Registration, Season, Week
from leagues.rules.names import name_key, one_line


def newest_first(seasons: QuerySet[Season]) -> QuerySet[Season]:
    """The seasons, newest first, each with its `starts` and `ends`.

    One with no schedule yet is the newest.
    """
    dates = Week.objects.filter(season=OuterRef("pk")).values("date")
    dated = seasons.annotate(starts=Subquery(dates[:1]), ends=Subquery(dates.reverse()[:1]))
    return dated.order_by("is_archived", F("starts").desc(nulls_first=True), "-pk")


def with_current_season(leagues: QuerySet[League]) -> list[tuple[League, Season | None]]:
    current = current_seasons(leagues)
    seasons = Season.objects.only("name", "slug").in_bulk(current.values())
    return [(league, seasons.get(current.get(league.pk))) for league in leagues]


def league_bowlers(
    season: Season, *, named: Iterable[str] = (), chosen: str = "", ever: bool = False
) -> list[Registration]:
    """The bowlers of this season and the latest other one, by name: as they are now, or last were.

    To keep the list short, it has those from longer ago only if `named` or `chosen` by id, or with `ever`.
    """
    rows = Registration.objects.filter(season__league=season.league_id)
    others = Season.objects.filter(league=season.league_id).exclude(pk=season.pk)
    wanted = Q(season__in=[season.pk, *newest_first(others).values_list("pk", flat=True)[:1]])
    keys = {name_key(one_line(name)) for name in named if name}
    if keys or chosen:
        everyone = rows.order_by().values_list("player", "player__name").distinct()
        wanted |= Q(player__in=[pk for pk, name in everyone if name_key(name) in keys or str(pk) == chosen])
    rows = (rows if ever else rows.filter(wanted)).select_related("player", "team", "season")
    rows = rows.defer("season__rules", "season__report_message")
    in_order = sorted(rows, key=lambda row: (row.season_id == season.pk, row.season_id))
    latest = {row.player_id: row for row in in_order}
    return sorted(latest.values(), key=lambda row: (row.player.name.casefold(), row.player_id))
