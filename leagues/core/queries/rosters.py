"""Who is on each team now, and who was on a match's night."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import QuerySet

from leagues.models import Match, Player, Registration, Side
from leagues.rules.facts import night_of


def read_rosters(registrations: QuerySet[Registration]) -> defaultdict[int | None, list[int]]:
    """Each team's players in order, by id, with the substitutes under None."""
    rosters: defaultdict[int | None, list[int]] = defaultdict(list)
    for team, player in registrations.values_list("team", "player"):
        rosters[team].append(player)
    return rosters


def merged_into(players: Collection[int]) -> dict[int, int]:
    """Of these ids, those of players who have been merged, each with the kept one's."""
    merged = Player.objects.filter(pk__in=players, merged_into__isnull=False)
    return {pk: kept or pk for pk, kept in merged.values_list("pk", "merged_into")}


def regulars_of(side: Side) -> list[int]:
    """Who is no substitute for a side, in order. A match that is past goes by the roster that it had."""
    if not (side.roster and side.match and _is_past(side, side.match)):
        return list(Registration.objects.filter(team=side.team_id or 0).values_list("player", flat=True))
    kept = merged_into(side.roster)
    roster = dict.fromkeys(kept.get(player, player) for player in side.roster)
    rows = Registration.objects.filter(season=side.match.week.season_id, player__in=roster)
    staying = set(rows.values_list("player", flat=True))
    return [player for player in roster if player in staying]


def _is_past(side: Side, match: Match) -> bool:
    if (match.is_postponed or match.date) and not side.games.exclude(total=None).exists():
        return False
    return night_of(match.week.date, match.date) < match.week.season.league.today()
