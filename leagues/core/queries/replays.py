"""A season's facts, and its replay, which every page and report reads."""

import gc
import threading
from collections import OrderedDict, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from operator import attrgetter

from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

from leagues.core.queries.games import GAME_COLUMNS, PACKED_ROLLS, unpack_game, unpack_rolls
from leagues.core.queries.packing import Packed
from leagues.core.queries.revisions import season_revision
from leagues.models import Game, HandicapOverride, Match, Player, Registration, Roll, Season, Side, Team, Week
from leagues.rules.facts import (
    GameFacts,
    MatchFacts,
    Override,
    Progress,
    RegistrationFacts,
    SeasonFacts,
    SideFacts,
    TeamFacts,
    WeekFacts,
)
from leagues.rules.live import progress_of
from leagues.rules.season import SeasonResult, replay
from leagues.rules.settings import Rules

# A replay takes about 0.5 KB a game, and an empty season still weighs something.
_GAMES_CACHED = 200_000
_LEAST_WEIGHT = 1000
_PACKED_GAMES = Packed(*GAME_COLUMNS)

_Key = tuple[int, str]
_cache: OrderedDict[_Key, tuple[SeasonResult, int]] = OrderedDict()
_cache_lock = threading.Lock()
_replay_locks = [threading.Lock() for _ in range(64)]


def season_result(season: Season) -> SeasonResult:
    """The season as it is stored now, even if `season` was fetched before a write. One query when cached.

    Between a write and its `touch_season`, use `replay(load_facts(season))` instead.
    """
    if result := _cached((season.pk, season_revision(season))):
        return result
    # After a write, one thread replays while the rest wait for its result.
    with _replay_locks[season.pk % len(_replay_locks)]:
        if result := _cached((season.pk, season_revision(season))):
            return result
        with _collector_paused():
            revision, facts = _steady_facts(season)
            result = replay(facts, _latest(season.pk))
        _remember((season.pk, revision), result)
        return result


def load_facts(season: Season) -> SeasonFacts:
    """In a fixed number of queries. Only unfinished games carry their progress."""
    return _steady_facts(season)[1]


def side_overrides(rows: QuerySet[HandicapOverride]) -> defaultdict[int, dict[int, Override]]:
    """By side, then by player."""
    overrides: defaultdict[int, dict[int, Override]] = defaultdict(dict)
    for side, player, handicap, reason in rows.values_list("side", "player", "handicap", "reason"):
        overrides[side][player] = Override(handicap, reason)
    return overrides


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A replay makes many small objects and no cycles; searching them for cycles would double its time."""
    if not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def _cached(key: _Key) -> SeasonResult | None:
    with _cache_lock:
        if key not in _cache:
            return None
        _cache.move_to_end(key)
        return _cache[key][0]


def _latest(season_id: int) -> SeasonResult | None:
    with _cache_lock:
        return next((_cache[key][0] for key in reversed(_cache) if key[0] == season_id), None)


def _remember(key: _Key, result: SeasonResult) -> None:
    games = sum(len(side.facts.games) for match in result.matches.values() for side in match.sides)
    with _cache_lock:
        # One other revision stays, as this one may belong to a preview that is about to be rolled back.
        for outdated in [other for other in _cache if other[0] == key[0]][:-1]:
            del _cache[outdated]
        _cache[key] = result, max(games, _LEAST_WEIGHT)
        while len(_cache) > 1 and sum(weight for _, weight in _cache.values()) > _GAMES_CACHED:
            _cache.popitem(last=False)


def _steady_facts(season: Season) -> tuple[str, SeasonFacts]:
    """The queries share no snapshot, so they are run again if a write was committed among them.

    On a busy night, scores may arrive faster than a large season can be read. The last try then stands,
    under the revision that it began with, which no later reader will ask for.
    """
    for _ in range(2):
        revision, facts = _read_facts(season)
        if revision == season_revision(season):
            return revision, facts
    return _read_facts(season)


def _read_facts(season: Season) -> tuple[str, SeasonFacts]:
    # Rows are read before those that they refer to, so that a row added meanwhile is never missed.
    revision, rules = Season.objects.values_list("revision", "rules").get(pk=season.pk)
    games = _games_by_side(season)
    overrides = side_overrides(HandicapOverride.objects.filter(side__team__season=season))
    side_rows = list(
        Side.objects.filter(team__season=season).values_list(
            "match", "id", "team", "forfeit", "points_override", "points_reason"
        )
    )
    teams = {
        row[0]: TeamFacts._make(row)
        for row in Team.objects.filter(season=season).values_list(*TeamFacts._fields)
    }
    sides = defaultdict(list)
    for match, side, team, *rest in side_rows:
        if team in teams:
            sides[match].append(
                SideFacts._make((side, teams[team], games.get(side, ()), *rest, overrides[side]))
            )
    matches = defaultdict(list)
    for week, match, lane, *state in Match.objects.filter(week__season=season).values_list(
        "week", "id", "lane", "date", "is_postponed", "is_closed"
    ):
        if match in sides:
            matches[week].append(MatchFacts._make((match, lane, sides[match], *state)))
    weeks = [
        WeekFacts(week, number, date, matches[week], segment, position_round, closed)
        for week, number, date, segment, position_round, closed in Week.objects.filter(
            season=season
        ).values_list("id", "number", "date", "segment", "is_position_round", "is_closed")
    ]
    registrations = _registrations(season, {game.player for each in games.values() for game in each})
    return revision, SeasonFacts(Rules.from_dict(rules), list(teams.values()), registrations, weeks)


def _registrations(season: Season, in_lineups: set[int | None]) -> list[RegistrationFacts]:
    """Anyone in a lineup who is not registered is taken as a substitute, so that their games still count."""
    columns = ["player__name" if name == "name" else name for name in RegistrationFacts._fields]
    rows = Registration.objects.filter(season=season).order_by("id").values_list(*columns)
    registered = [RegistrationFacts._make(row) for row in rows]
    unregistered = in_lineups - {None, *(bowler.player for bowler in registered)}
    return registered + [
        RegistrationFacts(player.pk, player.uid.hex, player.name)
        for player in Player.objects.filter(pk__in=unregistered).order_by("pk")
    ]


def _games_by_side(season: Season) -> dict[int, Sequence[GameFacts]]:
    games = Game.objects.filter(season=season)
    progress = read_progress(games.filter(total=None))
    rows = games.values_list("side").annotate(packed=_PACKED_GAMES)
    by_side: dict[int, Sequence[GameFacts]] = {side: _unpack_games(packed) for side, packed in rows}
    for side in set(games.filter(pk__in=progress).values_list("side", flat=True)) & by_side.keys():
        by_side[side] = tuple(game._replace(progress=progress.get(game.id)) for game in by_side[side])
    return by_side


@lru_cache(maxsize=4096)
def _unpack_games(packed: str) -> tuple[GameFacts, ...]:
    """After a write, nearly every side of the season reads as it did before."""
    return tuple(sorted(map(unpack_game, packed.split(",")), key=attrgetter("number", "position")))


def read_progress(games: RawSQL | QuerySet[Game]) -> dict[int, Progress]:
    """Of those games that have any rolls."""
    played = Roll.objects.filter(game__in=games).values_list("game", "game__scoring", "game__first_frame")
    return {game: _unpack_progress(*row) for game, *row in played.annotate(packed=PACKED_ROLLS)}


@lru_cache(maxsize=2048)
def _unpack_progress(scoring: str, first_frame: int, packed_rolls: str) -> Progress:
    return progress_of(unpack_rolls(packed_rolls), scoring, first_frame)
