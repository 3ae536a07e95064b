"""A player's nights and figures, season by season and in practice."""

import threading
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from cachetools import LRUCache
from django.db.models import Exists, OuterRef, QuerySet

from leagues.core.queries.games import (
    PACKED_GAMES,
    PACKED_ROLLS,
    rolls_by_game,
    unpack_game,
    unpack_rolls,
)
from leagues.models import Game, League, Player, Registration, Roll, Season
from leagues.rules.averages import Pinfall, counts_in_average
from leagues.rules.careers import USUAL_SERIES, Figures, Night
from leagues.rules.settings import Rules
from leagues.standings.queries.honours import earliest_first
from scoring import BowlingGame

PRACTICE_GAMES_ANALYSED = 1000


class PlayerSeason(NamedTuple):
    """A season that a player is registered in. Lighter than its model, as a career may hold dozens."""

    id: int
    revision: str
    slug: str
    name: str
    league_name: str
    scoring: str
    has_scores: bool


class Spell(NamedTuple):
    """A run of nights, in order, and what they add up to."""

    nights: Sequence[Night]
    figures: Figures
    team_name: str | None = None


# For a registration that was removed between two queries.
_NO_SPELL = Spell((), Figures.total(()))


_spells: LRUCache[tuple[int, int, str], Spell] = LRUCache(2000)
"""By the player's id, and the season's id and revision."""
_spells_lock = threading.Lock()


def seasons_of(player: Player, leagues: QuerySet[League]) -> list[PlayerSeason]:
    """The player's seasons in these leagues, the earliest first."""
    seasons = earliest_first(Season.objects.filter(registrations__player=player, league__in=leagues))
    rows = seasons.annotate(has_scores=Exists(_scored(player).filter(season=OuterRef("pk")))).values_list(
        "id", "revision", "slug", "name", "league__name", "rules__scoring", "has_scores", named=True
    )
    return [
        PlayerSeason(
            id=row.id,
            revision=row.revision,
            slug=row.slug,
            name=row.name,
            league_name=row.league__name,
            scoring=row.rules__scoring or Rules.scoring,
            has_scores=row.has_scores,
        )
        for row in rows
    ]


def season_spells(player: Player, seasons: Sequence[PlayerSeason]) -> list[Spell]:
    """The player's spell in each season. Those not cached are read together, in three queries."""
    with _spells_lock:
        spells = {season.id: _spells.get((player.pk, season.id, season.revision)) for season in seasons}
    if missing := [season for season in seasons if spells[season.id] is None]:
        read = _read_spells(player, [season.id for season in missing])
        with _spells_lock:
            for season in missing:
                spells[season.id] = _spells[player.pk, season.id, season.revision] = read.get(
                    season.id, _NO_SPELL
                )
    return [spell or _NO_SPELL for spell in spells.values()]


def latest_season(player: Player, seasons: Sequence[PlayerSeason]) -> PlayerSeason:
    """The last of these that has games in the player's average, or else simply the last."""
    scored = (season for season in reversed(seasons) if season.has_scores)
    return next((season for season in scored if season_spells(player, [season])[0].nights), seasons[-1])


@lru_cache(maxsize=200)
def career_figures(player: Player, seasons: tuple[PlayerSeason, ...]) -> Figures:
    """The sum of the player's seasons, cached on their revisions."""
    return Figures.total([spell.figures for spell in season_spells(player, seasons)])


def practice_scorings(player: Player) -> set[str]:
    return set(_scored(player).filter(season=None).values_list("scoring", flat=True).distinct())


def practice_spell(player: Player, scoring: str) -> Spell:
    """The player's games outside leagues. Only the balls of recent games are read.

    A sitting is one score sheet's or one file's games on one day.
    """
    games = _scored(player).filter(season=None, scoring=scoring)
    rows = games.order_by("date", "side", "batch", "number", "pk").values_list(
        "date", "side", "batch", "total", named=True
    )
    nights = [
        Night(date, dict(enumerate((row.total or 0 for row in sitting), 1)))
        for (date, _, _), sitting in groupby(rows, key=attrgetter("date", "side", "batch"))
    ]
    latest = games.order_by("-date", "-pk")[:PRACTICE_GAMES_ANALYSED]
    played = [BowlingGame(rolls, scoring) for rolls in rolls_by_game(latest).values()]
    return Spell(nights, Figures.of(nights, played, series_length=USUAL_SERIES, carried=Pinfall()))


def _scored(player: Player) -> QuerySet[Game]:
    return Game.objects.filter(player=player, total__isnull=False)


def _read_spells(player: Player, season_ids: Sequence[int]) -> dict[int, Spell]:
    games = _scored(player).filter(season__in=season_ids)
    balls = (
        Roll.objects.filter(game__in=games).values_list("game", "game__scoring").annotate(packed=PACKED_ROLLS)
    )
    by_ball = {pk: (unpack_rolls(packed), scoring) for pk, scoring, packed in balls}
    nights: dict[int, list[Night]] = defaultdict(list)
    played: dict[int, list[BowlingGame]] = defaultdict(list)
    sittings = games.values_list("season", "date", "side__match").annotate(packed=PACKED_GAMES)
    for season, date, match, packed in sittings.order_by("date", "side__match_id"):
        if counted := [game for game in map(unpack_game, packed.split(",")) if counts_in_average(game)]:
            counted.sort(key=attrgetter("number"))
            nights[season].append(Night(date, {game.number: game.total or 0 for game in counted}, match))
            played[season] += [BowlingGame(*by_ball[game.id]) for game in counted if game.id in by_ball]
    spells = {}
    for each in Registration.objects.filter(player=player, season__in=season_ids).select_related(
        "season", "team"
    ):
        figures = Figures.of(
            nights[each.season_id],
            played[each.season_id],
            series_length=Rules.from_dict(each.season.rules).games_per_night,
            carried=Pinfall(each.carried_pins, each.carried_games),
        )
        spells[each.season_id] = Spell(nights[each.season_id], figures, each.team.name if each.team else None)
    return spells
