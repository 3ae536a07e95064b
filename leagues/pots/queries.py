"""What can be sold on a night, and to whom."""

from collections.abc import Collection

from django.db.models import Exists, OuterRef, Q

from leagues.core.queries.pots import read_pots, usual_pots
from leagues.models import Game, Player, Roll, Season
from leagues.models.money import SIDE_ACTION
from leagues.pots.rules.selling import Purchase, last_purchases
from leagues.rules.pots.checks import terms_faults, why_barred
from leagues.rules.pots.facts import PotFacts, PotTerms
from leagues.rules.pots.nights import PotNight
from leagues.rules.season.replay import SeasonResult


def pots_on_offer(season: Season, night: PotNight) -> dict[str, PotFacts]:
    """By key: the usual pots that fit the night, and those that it has sold, which keep their own terms."""
    games, stored = night.week.rules.games_per_night, {pot.terms.key: pot.facts for pot in night.pots}
    unsold_is_selling = not stored or any(pot.is_selling for pot in stored.values())

    def unsold(terms: PotTerms) -> PotFacts:
        emptied = stored.get(terms.key)
        if emptied and emptied.terms.kind == terms.kind:
            return emptied._replace(terms=terms)
        return PotFacts(terms, is_selling=unsold_is_selling)

    usual = {terms.key: unsold(terms) for terms in usual_pots(season) if not any(terms_faults(terms, games))}
    return usual | {key: pot for key, pot in stored.items() if pot.entries}


def is_fixed(night: PotNight, pot: PotFacts) -> bool:
    """Whether it has been dealt, and can never be dealt again."""
    return bool(pot.draw or pot.times_dealt) and has_score(night, pot.terms, pot.entries)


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
    return season.pots.exists() or season.ledger.filter(fund=SIDE_ACTION).exists()
