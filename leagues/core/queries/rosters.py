"""Who is on each team now."""

from collections import defaultdict

from django.db.models import QuerySet

from leagues.models import Registration


def read_rosters(registrations: QuerySet[Registration]) -> defaultdict[int | None, list[int]]:
    """Each team's players in order, by id, with the substitutes under None."""
    rosters: defaultdict[int | None, list[int]] = defaultdict(list)
    for team, player in registrations.values_list("team", "player"):
        rosters[team].append(player)
    return rosters
