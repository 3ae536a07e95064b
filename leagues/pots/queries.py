"""What can be sold on a night, and to whom."""

from leagues.core.queries.pots import read_pots, usual_pots
from leagues.models import Player, Season
from leagues.models.money import SIDE_ACTION
from leagues.pots.rules.offers import on_offer
from leagues.pots.rules.selling import Purchase, last_purchases
from leagues.rules.pots.checks import terms_faults
from leagues.rules.pots.facts import PotFacts, PotTerms
from leagues.rules.pots.nights import PotNight
from leagues.rules.season.replay import SeasonResult


def usual_on(season: Season, night: PotNight) -> dict[str, PotTerms]:
    """By key, the usual pots that fit the night."""
    games = night.week.rules.games_per_night
    return {terms.key: terms for terms in usual_pots(season) if not any(terms_faults(terms, games))}


def pots_on_offer(season: Season, night: PotNight) -> dict[str, PotFacts]:
    return on_offer(usual_on(season, night), [pot.facts for pot in night.pots])


def weeks_with_entries(season: Season) -> list[int]:
    """Their numbers, the latest first."""
    return sorted(set(season.pots.exclude(entries=[]).values_list("week__number", flat=True)), reverse=True)


def juniors_of(season: Season) -> set[int]:
    return set(
        Player.objects.filter(registrations__season=season, is_junior=True).values_list("pk", flat=True)
    )


def purchases_before(season: Season, week: int) -> dict[int, Purchase]:
    """By player: what they bought on the latest earlier night on which they bought anything."""
    return last_purchases(read_pots(season.pots.filter(week__number__lt=week)))


def bowlers_a_night(season: SeasonResult, terms: PotTerms) -> int:
    """The most who are likely to enter a pot: the lineups, or as many of them as are in its division."""
    teams = [team for team in season.teams.values() if not team.withdrawn_week]
    lineups = len(teams) * season.rulebook.last.team_size
    if not terms.division:
        return lineups
    divisions = [bowler.division.casefold() for bowler in season.registrations.values() if bowler.team]
    return min(lineups, divisions.count(terms.division.casefold()))


def has_stored_pots(season: Season) -> bool:
    """Whether anything is sold, was dealt or was paid."""
    pots = season.pots.exclude(entries=[], times_dealt=0)
    return pots.exists() or season.ledger.filter(fund=SIDE_ACTION).exists()
