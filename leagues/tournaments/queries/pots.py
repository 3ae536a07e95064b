"""What a tournament's results do not say about its pots, as they have only finished games."""

from collections.abc import Collection

from django.db.models import Q

from leagues.models import Game
from leagues.rules.pots.facts import PotTerms
from leagues.tournaments.rules.pot_groups import Seats, group_of


def has_score(seats: Seats, terms: PotTerms, players: Collection[int]) -> bool:
    """Whether any of these players has bowled so much as a ball in one of a pot's games."""
    group = group_of(seats.facts, terms)
    used, games = group.games_of(terms), Q(pk__in=[])
    for event in group.events_used(terms):
        own = seats.of(event, group.squad)
        entries = {own[player].id for player in players if player in own}
        games |= Q(entry__in=entries, number__in=[number for each, number in used if each is event])
    return Game.objects.filter(games, stage=None, player__in=players).begun().exists()
