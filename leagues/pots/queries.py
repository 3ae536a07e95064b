"""What can be sold on a night, and to whom."""

from collections.abc import Collection

from django.db.models import Exists, OuterRef, Q

from leagues.core.queries.pots import usual_pots
from leagues.models import Game, Roll, Season
from leagues.rules.pots.checks import terms_faults, why_barred
from leagues.rules.pots.facts import PotFacts, PotTerms
from leagues.rules.pots.nights import PotNight


def pots_on_offer(season: Season, night: PotNight) -> dict[str, PotFacts]:
    """By key: the usual pots that fit the night, and its own. A pot is stored from its first sale."""
    games = night.week.rules.games_per_night
    usual = {
        terms.key: PotFacts(terms) for terms in usual_pots(season) if not any(terms_faults(terms, games))
    }
    return usual | {pot.terms.key: pot.facts for pot in night.pots}


def weeks_with_entries(season: Season) -> list[int]:
    """Their numbers, the latest first."""
    return sorted(set(season.pots.exclude(entries=[]).values_list("week__number", flat=True)), reverse=True)


def has_score(night: PotNight, terms: PotTerms, players: Collection[int]) -> bool:
    """Whether any of these players has bowled so much as a ball in one of a pot's games."""
    games = Game.objects.filter(
        side__match__week=night.week.facts.id,
        number__in=terms.games_of(night.week.rules.games_per_night),
        player__in=players,
    )
    return games.filter(Q(total__isnull=False) | Exists(Roll.objects.filter(game=OuterRef("pk")))).exists()


def barred_from(night: PotNight, terms: PotTerms, player: int, *, is_junior: bool) -> str:
    """Why a bowler may not enter, or nothing."""
    average = night.season.brought_to(player, night.week).own_average
    division = night.season.registrations[player].division
    return why_barred(terms, is_junior=is_junior, division=division, average=average)
