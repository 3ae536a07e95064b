"""Seasons in the order that they were bowled, and the honours of each."""

from contextlib import suppress
from itertools import takewhile

from leagues.core.queries.caches import DiskCache
from leagues.core.queries.facts import load_facts
from leagues.core.queries.next_season import earliest_first
from leagues.core.queries.replays import season_result
from leagues.models import Season
from leagues.rules.season.achievements import Bests
from leagues.rules.season.replay import replay
from leagues.rules.settings import InvalidRules, Rules
from leagues.standings.rules.honours import Honours, honours_of

_honours = DiskCache[Honours]()
_bests = DiskCache[dict[int, Bests]]()


def season_honours(season: Season) -> Honours:
    """A season's honours, as of the revision that it was fetched with. No query when they are kept."""

    def make() -> Honours:
        # A league's old seasons must not push those being bowled out of the cache of replays.
        result = replay(load_facts(season)) if season.is_archived else season_result(season)
        return honours_of(result, season=season.name, minimum_games=season.award_minimum_games)

    today = None if season.is_archived else season.league.today()
    return _honours.get(
        f"{season.pk}:honours", (season.revision, today, season.name, season.award_minimum_games), make
    )


def earlier_bests(season: Season) -> dict[int, Bests]:
    """By player id, their bests over the league's seasons before this one that were scored the same way."""
    seasons = earliest_first(Season.objects.filter(league=season.league_id))
    earlier = dict(takewhile(lambda each: each[0] != season.pk, seasons.values_list("pk", "revision")))

    def make() -> dict[int, Bests]:
        scoring, bests = Rules.from_dict(season.rules).scoring, dict[int, Bests]()
        for each in seasons.filter(pk__in=earlier).select_related("league"):
            with suppress(InvalidRules):  # A broken season must not stop the reports of the next.
                if Rules.from_dict(each.rules).scoring == scoring:
                    for player, own in season_honours(each).bests.items():
                        bests[player] = bests.get(player, Bests()).plus(own)
        return bests

    return (
        _bests.get(f"{season.pk}:earlier_bests", (season.revision, *earlier.items()), make) if earlier else {}
    )


def prepare_honours() -> None:
    """Work out those of every league's past seasons, so that no visitor waits for them."""
    seasons = list(earliest_first(Season.objects.select_related("league").defer("rules")))
    latest = {season.league_id: season for season in seasons}
    for season in seasons:
        if season.is_archived or season != latest[season.league_id]:
            season_honours(season)
