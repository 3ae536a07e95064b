"""A tournament as it stands. Every page, file and command reads this."""

from leagues.core.queries.caches import Cache
from leagues.core.queries.isolation import at_one_moment
from leagues.core.queries.pots import pots_version
from leagues.models import Competition
from leagues.rules.money.amounts import Currency
from leagues.tournaments.queries.facts import read_tournament
from leagues.tournaments.rules.results import TournamentResult, tournament_result

_results = Cache[TournamentResult](8, revisions=2)


def result_of(tournament: Competition) -> TournamentResult:
    """As it is stored now."""

    def work_out() -> TournamentResult:
        with at_one_moment():
            facts = read_tournament(tournament.pk)
        return tournament_result(facts)

    return _results.get(tournament.pk, pots_version(tournament), work_out)


def currency_of(tournament: Competition) -> Currency:
    return Currency(tournament.currency, tournament.decimals)
