"""A season's replay, which every page and report reads. Each process caches it on the season's version."""

from typing import NamedTuple

from leagues.core.queries.caches import Cache
from leagues.core.queries.facts import KnownMatches, read_season
from leagues.core.queries.revisions import stored_version
from leagues.models import Season
from leagues.rules.season.replay import SeasonResult, replay

# A replay takes about 0.5 KB a game, and an empty season still weighs something.
_GAMES_CACHED = 200_000
_LEAST_WEIGHT = 1000


class _Replay(NamedTuple):
    result: SeasonResult
    matches: KnownMatches

    def weight(self) -> int:
        return max(
            sum(len(side.games) for match in self.matches.values() for side in match.sides), _LEAST_WEIGHT
        )


# Two of each, as the later one may belong to a write that is about to be rolled back.
_replays = Cache(_GAMES_CACHED, weight=_Replay.weight, revisions=2)


def season_result(season: Season) -> SeasonResult:
    """The season as it is stored now, even if `season` was fetched before a write. One query when cached.

    Inside a write, ask only before changing anything: the revision moves when the write ends.
    """

    def make() -> _Replay:
        last = _replays.latest(season.pk)
        facts, matches = read_season(season, last.matches if last else {})
        return _Replay(replay(facts, last.result if last else None), matches)

    return _replays.get(season.pk, stored_version(season), make).result
