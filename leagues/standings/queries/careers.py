"""A player's nights and figures, season by season and in practice."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from leagues.core.queries.games import rolls_by_game
from leagues.models import Game, League, Player, Registration, Season
from leagues.rules.careers import USUAL_SERIES, Figures, Night, Pinfall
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
    has_games: bool


class Spell(NamedTuple):
    """A run of nights, in order, and what they add up to."""

    nights: Sequence[Night]
    figures: Figures
    team_name: str | None = None


# For a registration that was removed between two queries.
_NO_SPELL = Spell((), Figures.total(()))


@dataclass
class _Slot:
    spell: Spell | None = None


@lru_cache(maxsize=2000)
def _slot(player_id: int, season_id: int, revision: str) -> _Slot:
    """A place in the cache, filled by the caller so that all missing seasons can be read together."""
    return _Slot()


def seasons_of(player: Player, leagues: QuerySet[League]) -> list[PlayerSeason]:
    """The earliest first."""
    seasons = earliest_first(Season.objects.filter(registrations__player=player, league__in=leagues))
    rows = seasons.annotate(has_games=Exists(_finished(player).filter(season=OuterRef("pk")))).values_list(
        "pk", "revision", "slug", "name", "league__name", "rules__scoring", "has_games"
    )
    return [PlayerSeason(*row[:5], row[5] or Rules.scoring, row[6]) for row in rows]


def season_spells(player: Player, seasons: Iterable[PlayerSeason]) -> list[Spell]:
    """In three queries at most, however many seasons there are."""
    slots = {season.id: _slot(player.pk, season.id, season.revision) for season in seasons}
    if missing := [season for season, slot in slots.items() if slot.spell is None]:
        for season, spell in _read_spells(player, missing).items():
            slots[season].spell = spell
    return [slot.spell or _NO_SPELL for slot in slots.values()]


@lru_cache(maxsize=200)
def career_figures(player: Player, seasons: tuple[PlayerSeason, ...]) -> Figures:
    """Cached on the seasons' revisions."""
    return Figures.total([spell.figures for spell in season_spells(player, seasons)])


def practice_scorings(player: Player) -> set[str]:
    return set(_finished(player).filter(season=None).values_list("scoring", flat=True).distinct())


def practice_spell(player: Player, scoring: str) -> Spell:
    """A sitting is one score sheet's or one file's games on one day. Only recent balls are read."""
    games = _finished(player).filter(season=None, scoring=scoring)
    rows = games.order_by("date", "side", "batch", "number", "pk").values_list(
        "date", "side", "batch", "total"
    )
    nights = [
        Night(date, dict(enumerate((row[-1] or 0 for row in sitting), 1)))
        for (date, _, _), sitting in groupby(rows, key=lambda row: row[:3])
    ]
    latest = games.order_by("-date", "-pk")[:PRACTICE_GAMES_ANALYSED]
    played = [BowlingGame(rolls, scoring) for rolls in rolls_by_game(latest).values()]
    return Spell(nights, Figures.of(nights, played, series_length=USUAL_SERIES, carried=Pinfall()))


def _finished(player: Player) -> QuerySet[Game]:
    return Game.objects.filter(player=player, status=Game.Status.BOWLED, total__isnull=False)


def _read_spells(player: Player, season_ids: Sequence[int]) -> dict[int, Spell]:
    games = _finished(player).filter(season__in=season_ids)
    rolls = rolls_by_game(games)
    nights: dict[int, list[Night]] = defaultdict(list)
    played: dict[int, list[BowlingGame]] = defaultdict(list)
    rows = games.order_by("date", "side__match", "number").values_list(
        "season", "date", "side__match", "number", "total", "pk", "scoring"
    )
    for (season, date, match), group in groupby(rows, key=lambda row: row[:3]):
        sitting = [row[3:] for row in group]
        nights[season].append(Night(date, {number: total or 0 for number, total, _, _ in sitting}, match))
        played[season] += [BowlingGame(rolls[pk], scoring) for _, _, pk, scoring in sitting if pk in rolls]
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
