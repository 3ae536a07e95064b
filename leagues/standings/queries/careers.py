"""A player's nights and figures, season by season, in tournaments and in practice."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, QuerySet

from leagues.core.queries.caches import Cache
from leagues.core.queries.games import read_games, rolls_by_game
from leagues.core.queries.next_season import earliest_first
from leagues.models import Event, Game, League, Player, Registration, Season
from leagues.models.games import Games
from leagues.rules.averages import Pinfall, counts_in_average
from leagues.rules.careers import USUAL_SERIES, Figures, Night
from leagues.rules.facts import PACER
from leagues.rules.settings import SETTINGS, Rules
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
    uncounted: Sequence[Night] = ()
    """Whole games that are in no average."""


class Career(NamedTuple):
    spells: Mapping[PlayerSeason, Spell]
    figures: Figures


class Outing(NamedTuple):
    """One entry's games in an event's qualifying, or in one of its stages."""

    night: Night
    slug: str
    tournament: str
    event_key: str
    event: str
    is_after_cut: bool


def seasons_of(player: Player, leagues: QuerySet[League]) -> tuple[PlayerSeason, ...]:
    """The player's seasons in these leagues, the earliest first."""
    seasons = earliest_first(Season.objects.filter(registrations__player=player, league__in=leagues))
    rows = seasons.annotate(has_scores=Exists(_scored(player).filter(season=OuterRef("pk")))).values_list(
        "id", "revision", "slug", "name", "league__name", "rules__scoring", "has_scores"
    )
    usual = SETTINGS["scoring"].default
    return tuple(
        PlayerSeason(pk, revision, slug, name, league_name, scoring or usual, has_scores)
        for pk, revision, slug, name, league_name, scoring, has_scores in rows
    )


_careers = Cache[Career](64)


def career_of(player: Player, seasons: tuple[PlayerSeason, ...]) -> Career:
    """The player's spell in each season, and their sum."""
    name = (player.pk, *(season.id for season in seasons))
    return _careers.get(name, seasons, lambda: _read_career(player, seasons))


def _read_career(player: Player, seasons: tuple[PlayerSeason, ...]) -> Career:
    found = _read_spells(player, [season.id for season in seasons])
    # A registration may have been removed since the seasons were read.
    spells = {season: found.get(season.id) or Spell((), Figures.total(())) for season in seasons}
    return Career(spells, Figures.total([spell.figures for spell in spells.values()]))


def latest_season(player: Player, seasons: Sequence[PlayerSeason]) -> PlayerSeason:
    """The last of these that has games in the player's average, or else simply the last."""
    scored = (season for season in reversed(seasons) if season.has_scores)
    return next((season for season in scored if season_spell(player, season).nights), seasons[-1])


def season_spell(player: Player, season: PlayerSeason) -> Spell:
    return career_of(player, (season,)).spells[season]


def practice_scorings(player: Player) -> set[str]:
    return set(_scored(player).practice().values_list("scoring", flat=True).distinct())


def practice_spell(player: Player, scoring: str) -> Spell:
    """The player's games outside leagues and tournaments. Only the balls of recent games are read.

    A sitting is one score sheet's or one file's games on one day.
    """
    games = _scored(player).practice().filter(scoring=scoring)
    rows = games.order_by("date", "side", "batch", "number", "pk").values_list(
        "date", "side", "batch", "total", "status", named=True
    )

    def sittings(*, as_pacer: bool) -> list[Night]:
        own = (row for row in rows if (row.status == PACER) == as_pacer)
        return [
            Night(date, dict(enumerate((row.total or 0 for row in sitting), 1)))
            for (date, _, _), sitting in groupby(own, key=attrgetter("date", "side", "batch"))
        ]

    nights = sittings(as_pacer=False)
    latest = games.exclude(status=PACER).order_by("-date", "-pk")[:PRACTICE_GAMES_ANALYSED]
    played = [BowlingGame(rolls, scoring) for rolls in rolls_by_game(latest).values()]
    figures = Figures.of(nights, played, series_length=USUAL_SERIES, carried=Pinfall())
    return Spell(nights, figures, uncounted=sittings(as_pacer=True))


def tournament_scorings(player: Player, tournaments: Sequence[int]) -> set[str]:
    events = Event.objects.filter(tournament__in=tournaments, entries__members__player=player)
    return set(events.values_list("scoring", flat=True))


def tournament_spell(player: Player, tournaments: Sequence[int], scoring: str) -> tuple[Spell, list[Outing]]:
    """A Baker game is a team's, so it is not among them. Games after a cut make no series."""
    games = _scored(player).filter(entry__event__tournament__in=tournaments, scoring=scoring)
    event = ("tournament__slug", "tournament__name", "key", "name")
    rows = games.order_by("date", "entry", F("stage__position").asc(nulls_first=True), "number").values_list(
        "number", "total", "date", "entry", "stage", *(f"entry__event__{column}" for column in event)
    )
    outings = []
    for (date, _, stage, slug, tournament, key, name), own in groupby(rows, key=lambda row: row[2:]):
        totals = {number: total for number, total, *_ in own}
        # A stage's numbers can skip those of rounds that were not needed.
        night = Night(
            date, dict(enumerate(totals.values(), 1)) if stage else totals, is_usual_length=not stage
        )
        outings.append(Outing(night, slug, tournament, key, name, is_after_cut=bool(stage)))
    nights = [outing.night for outing in outings]
    played = [BowlingGame(rolls, scoring) for rolls in rolls_by_game(games).values()]
    return Spell(nights, Figures.of(nights, played, series_length=USUAL_SERIES, carried=Pinfall())), outings


def _scored(player: Player) -> Games:
    return Game.objects.filter(player=player, total__isnull=False)


def _read_spells(player: Player, season_ids: Sequence[int]) -> dict[int, Spell]:
    games = _scored(player).filter(season__in=season_ids)
    rolls = rolls_by_game(games)
    nights: dict[int, list[Night]] = defaultdict(list)
    played: dict[int, list[BowlingGame]] = defaultdict(list)
    uncounted: dict[int, list[Night]] = defaultdict(list)
    registrations = Registration.objects.filter(player=player, season__in=season_ids).select_related(
        "season", "team"
    )
    lengths = {each.season_id: Rules.from_dict(each.season.rules).games_per_night for each in registrations}
    week = ("side__match__week__in_averages", "side__match__week__games")
    rows = read_games(
        games.order_by("date", "side__match_id", "number"), "season", "date", "side__match", "scoring", *week
    )
    for (season, date, match, scoring, in_averages, length), sitting in groupby(rows, key=itemgetter(1)):
        whole = [game for game, _ in sitting if counts_in_average(game) or game.status == PACER]
        counted = [game for game in whole if in_averages and counts_in_average(game)]
        for kept, own in ((nights, counted), (uncounted, [game for game in whole if game not in counted])):
            if totals := {game.number: game.total or 0 for game in own}:
                kept[season].append(Night(date, totals, match, length in (None, lengths.get(season))))
        played[season] += [BowlingGame(rolls[game.id], scoring) for game in counted if game.id in rolls]
    spells = {}
    for each in registrations:
        season = each.season_id
        carried = Pinfall(each.carried_pins, each.carried_games)
        figures = Figures.of(
            nights[season],
            played[season],
            series_length=lengths[season],
            carried=carried,
            highs=(each.carried_high_game, each.carried_high_series),
        )
        spells[season] = Spell(
            nights[season], figures, each.team.name if each.team else None, uncounted[season]
        )
    return spells
