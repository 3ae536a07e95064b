"""The season that follows another, and the final averages that it entered with."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.db.models import F, OuterRef, QuerySet, Subquery

from leagues.core.queries.replays import season_result
from leagues.models import Registration, Season, Week
from leagues.rules.season.compare import Comparison, Consequence, compare, figure_text
from leagues.rules.season.replay import SeasonResult, replay


class Carry(NamedTuple):
    """Entering averages of `season` that a change to the one before has outdated. `new` is by player id."""

    source: Season
    season: Season
    new: Mapping[int, int | None]
    averages: Sequence[Consequence]
    consequences: Comparison


def earliest_first(seasons: QuerySet[Season]) -> QuerySet[Season]:
    first_night = Week.objects.filter(season=OuterRef("pk")).order_by("number").values("date")[:1]
    return seasons.alias(began=Subquery(first_night)).order_by(F("began").asc(nulls_last=True), "pk")


def season_after(season: Season) -> Season | None:
    seasons = list(earliest_first(Season.objects.filter(league__seasons=season).defer("rules")))
    return next(iter(seasons[seasons.index(season) + 1 :]), None)


def carry_from(season: Season, before: SeasonResult) -> Carry | None:
    """An entering average that was not this season's final one was chosen, so it is left out."""
    if not (later := season_after(season)):
        return None
    old, now = before.final_averages(), season_result(season).final_averages()
    entered = Registration.objects.filter(season=later).values_list("player", "entering_average")
    new = {
        player: now[player]
        for player, average in entered
        if player in old and player in now and average == old[player] != now[player]
    }
    if not new:
        return None
    result = season_result(later)
    bowlers = [
        each._replace(entering_average=new.get(each.player, each.entering_average))
        for each in result.facts.registrations
    ]
    carried = replay(result.facts._replace(registrations=bowlers))
    averages = [
        Consequence(
            each.name, "entering average", figure_text(old[each.player]), figure_text(new[each.player])
        )
        for each in bowlers
        if each.player in new
    ]
    consequences = compare(result, carried, minimum_games=later.award_minimum_games)
    return Carry(season, later, new, averages, consequences if result.last_week else Comparison())
