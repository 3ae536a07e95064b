"""A season's side action, as it is stored and as it stands."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import Any

from django.db.models import F, QuerySet

from leagues.core.queries.books import read_ledger
from leagues.core.queries.caches import Cache
from leagues.core.queries.replays import season_result
from leagues.core.queries.rosters import merged_into
from leagues.models import Competition, Game, Pot, Season
from leagues.models.money import SIDE_ACTION
from leagues.rules.money.amounts import Currency
from leagues.rules.pots.accounts import PotBooks
from leagues.rules.pots.facts import PotFacts, PotTerms
from leagues.rules.pots.nights import PotNight, pot_night
from leagues.rules.settings import MAX_GAMES_A_NIGHT

_nights = Cache[PotNight](16)


def pot_currency(competition: Competition) -> Currency:
    """For one that has side action."""
    return Currency(competition.pot_currency, competition.pot_decimals)


def usual_pots(season: Season) -> list[PotTerms]:
    return [PotTerms.from_json(each) for each in season.usual_pots]


def read_pots(rows: QuerySet[Pot]) -> Mapping[int, Sequence[PotFacts]]:
    """By the numbers of their weeks."""
    stored = list(rows.values(*PotFacts._fields, number=F("week__number")))
    kept = merged_into({player for row in stored for player, _ in row["entries"]})
    by_week = defaultdict(list)
    for row in stored:
        number = row.pop("number")
        pot = PotFacts(**{**row, "terms": PotTerms.from_json(row["terms"]), "entries": dict(row["entries"])})
        by_week[number].append(pot.with_players(kept) if kept.keys() & pot.entries else pot)
    return dict(by_week)


def entrants_of(rows: QuerySet[Pot]) -> Mapping[int, set[int]]:
    """Players' ids, by their competition's."""
    stored = list(rows.values_list("competition", "entries"))
    kept = merged_into({player for _, entries in stored for player, _ in entries})
    entrants: defaultdict[int, set[int]] = defaultdict(set)
    for competition, entries in stored:
        entrants[competition] |= {kept.get(player, player) for player, _ in entries}
    return dict(entrants)


def pot_columns(pot: PotFacts) -> dict[str, Any]:
    """The columns that `read_pots` reads. Entries are a list, as PostgreSQL would reorder a mapping."""
    entries = list(map(list, pot.entries.items()))
    return pot._asdict() | {"key": pot.terms.key, "terms": pot.terms.to_json(), "entries": entries}


def has_score(week_id: int, terms: PotTerms, players: Collection[int]) -> bool:
    """Whether any of these players has bowled so much as a ball in one of a pot's games."""
    games = Game.objects.filter(
        side__match__week=week_id, number__in=terms.games_of(MAX_GAMES_A_NIGHT), player__in=players
    )
    return games.begun().exists()


def pots_version(competition: Competition) -> Hashable:
    """Changes with anything that its pots depend on, and so with all of a tournament's results."""
    return Competition.objects.values_list("revision", "pots_revision").get(pk=competition.pk)


def night_of_pots(season: Season, week: int) -> PotNight:
    """As it is stored now. Raises Missing if the season has no such week."""

    def make() -> PotNight:
        pots = read_pots(season.pots.filter(week__number=week)).get(week, ())
        return pot_night(season_result(season), week, pots)

    return _nights.get((season.pk, week), pots_version(season), make)


def pot_books(season: Season, night: PotNight) -> PotBooks:
    """The night's money. None of it is cached, or for the public."""
    return PotBooks(night.pots, read_ledger(season, SIDE_ACTION, weeks=[night.week.number]))
