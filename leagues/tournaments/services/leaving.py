"""Bowlers who have nothing left in a tournament leave it."""

from collections.abc import Collection

from leagues.core.queries.books import ledger_lines
from leagues.models import BakerTurn, Member, Tournament
from leagues.setup.services.players import forget_unused
from leagues.tournaments.rules.facts import TournamentFacts


def let_go(tournament: Tournament, facts: TournamentFacts, players: Collection[int]) -> None:
    """Of these players, those with no entry, pot, ledger line or Baker frame leave the tournament."""
    members = Member.objects.filter(entry__event__tournament=tournament, player__in=players)
    turns = BakerTurn.objects.filter(game__entry__event__tournament=tournament, player__in=players)
    leaving = set(players).difference(
        members.values_list("player", flat=True),
        turns.values_list("player", flat=True),
        ledger_lines().filter(competition=tournament).values_list("bowler", flat=True),
        *(pot.entries for pot in facts.pots),
    )
    tournament.entrants.filter(player__in=leaving).delete()
    forget_unused(leaving)
