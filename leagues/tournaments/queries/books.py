"""A tournament's books, and what the desk needs beside them. None of it is cached, or for the public."""

from leagues.core.queries.books import read_ledger
from leagues.core.queries.isolation import at_one_moment
from leagues.models import Tournament
from leagues.tournaments.queries.results import result_of
from leagues.tournaments.rules.books import TournamentBooks, tournament_books


def books_of(tournament: Tournament) -> TournamentBooks:
    with at_one_moment():
        result, ledger = result_of(tournament), read_ledger(tournament)
    return tournament_books(result, ledger)


def checked_in(tournament: Tournament) -> set[int]:
    """Checking in outdates no cache, so the cached results cannot say."""
    return set(tournament.entrants.filter(is_checked_in=True).values_list("player", flat=True))


def juniors_in(tournament: Tournament) -> set[int]:
    return set(tournament.entrants.filter(player__is_junior=True).values_list("player", flat=True))
