"""A season's replay, which every page and report reads. Each process caches it on the season's version."""

import threading

from cachetools import LRUCache

from leagues.core.queries.facts import facts_at_version
from leagues.core.queries.revisions import Version, season_version
from leagues.models import Season
from leagues.rules.season.replay import SeasonResult, replay

# A replay takes about 0.5 KB a game, and an empty season still weighs something.
_GAMES_CACHED = 200_000
_LEAST_WEIGHT = 1000

_ByVersion = dict[Version, SeasonResult]
"""One season's latest replays, the newest last."""


def _weight(replays: _ByVersion) -> int:
    matches = (match.facts for result in replays.values() for match in result.matches.values())
    games = sum(len(side.games) for match in matches for side in match.sides)
    return min(max(games, _LEAST_WEIGHT), _GAMES_CACHED)


_cache: LRUCache[int, _ByVersion] = LRUCache(_GAMES_CACHED, getsizeof=_weight)
_cache_lock = threading.Lock()
_replay_locks = [threading.RLock() for _ in range(64)]


def season_result(season: Season) -> SeasonResult:
    """The season as it is stored now, even if `season` was fetched before a write. One query when cached.

    Inside a write, ask only before changing anything: the revision moves when the write ends.
    """
    if result := _cached(season).get(season_version(season)):
        return result
    # After a write, one thread replays while the rest wait for its result.
    with _replay_locks[season.pk % len(_replay_locks)]:
        replays = _cached(season)
        if result := replays.get(season_version(season)):
            return result
        version, facts = facts_at_version(season)
        result = replay(facts, next(reversed(replays.values()), None))
        # One other version stays, as this one may belong to a write that is about to be rolled back.
        kept = dict([*list(replays.items())[-1:], (version, result)])
        with _cache_lock:
            _cache[season.pk] = kept
        return result


def _cached(season: Season) -> _ByVersion:
    with _cache_lock:
        return _cache.get(season.pk, {})
