"""Seasons in the order that they were bowled, and the honours of each."""

from datetime import date
from functools import lru_cache

from django.db.models import F, OuterRef, QuerySet, Subquery

from leagues.core.queries.facts import load_facts
from leagues.core.queries.replays import season_result
from leagues.models import Season, Week
from leagues.rules.honours import Honours, honours_of
from leagues.rules.season import replay


def earliest_first(seasons: QuerySet[Season]) -> QuerySet[Season]:
    first_night = Week.objects.filter(season=OuterRef("pk")).order_by("number").values("date")[:1]
    return seasons.alias(began=Subquery(first_night)).order_by(F("began").asc(nulls_last=True), "pk")


def season_honours(season: Season) -> Honours:
    """A season's honours, as of the revision that it was fetched with. No query when cached."""
    today = None if season.is_archived else season.league.today()
    return _honours(season, season.revision, today, season.name, season.award_minimum_games)


@lru_cache(maxsize=2000)
def _honours(season: Season, revision: str, today: date | None, name: str, minimum_games: int) -> Honours:
    # A league's old seasons must not push those being bowled out of the cache of replays.
    result = replay(load_facts(season)) if season.is_archived else season_result(season)
    return honours_of(result, season=name, minimum_games=minimum_games)
