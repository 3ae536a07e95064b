from collections.abc import Iterator

from leagues.core.queries.books import read_ledger
from leagues.core.queries.isolation import at_one_moment
from leagues.models import Tournament
from leagues.rules.money.checks import ledger_faults
from leagues.rules.money.facts import TOURNAMENT_KINDS
from leagues.tournaments.queries.facts import read_tournament
from leagues.tournaments.rules.checks import faults_of


def check_tournaments() -> Iterator[tuple[Tournament, list[str]]]:
    """Every tournament, with what is wrong with its entries, stages, pots or ledger."""
    for tournament in Tournament.objects.order_by("pk"):
        with at_one_moment():
            facts, ledger = read_tournament(tournament.pk), read_ledger(tournament)
        of_lines = [
            f"ledger line {line.number}: {fault}" for line, fault in ledger_faults(ledger, TOURNAMENT_KINDS)
        ]
        yield tournament, [*(fault.text for fault in faults_of(facts)), *of_lines]
