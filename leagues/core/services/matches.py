"""A match's rows: its sheet and sides."""

from collections.abc import Mapping, Sequence

from django.db.models import QuerySet

from leagues.core.queries.rosters import read_rosters
from leagues.models import Game, Match, Player, Registration, Season, Sheet, Side, Team, Week


def create_matches(pairings: Sequence[tuple[Week, int, Sequence[Team]]]) -> list[Match]:
    """Bulk-create matches from (week, lane, one or two teams)."""
    sheets = Sheet.objects.bulk_create(Sheet() for _ in pairings)
    matches = Match.objects.bulk_create(
        Match(week=week, lane=lane, sheet=sheet)
        for (week, lane, _), sheet in zip(pairings, sheets, strict=True)
    )
    Side.objects.bulk_create(
        Side(sheet=match.sheet, match=match, team=team, number=number)
        for match, (_, _, teams) in zip(matches, pairings, strict=True)
        for number, team in enumerate(teams, 1)
    )
    return matches


def register(season: Season, player: Player, **fields: object) -> Registration:
    """Enter a player in a season."""
    return Registration.objects.create(season=season, player=player, code=player.uid.hex[:12], **fields)


def delete_matches(matches: QuerySet[Match]) -> None:
    """Delete matches with their lineups, sheets and links. The caller checks for scores."""
    sheets = list(matches.values_list("sheet", flat=True))
    Game.objects.filter(side__sheet__in=sheets).delete()
    Match.objects.filter(sheet__in=sheets).delete()
    Sheet.objects.filter(pk__in=sheets).delete()


def store_rosters(rosters: Mapping[int, Sequence[int]]) -> None:
    """Give sides, by id, the rosters that they had. One that is still its team's is not stored."""
    sides = list(Side.objects.filter(pk__in=rosters).only("team"))
    now = read_rosters(Registration.objects.filter(team__in={side.team_id for side in sides}))
    for side in sides:
        side.roster = None if rosters[side.pk] == now[side.team_id] else rosters[side.pk]
    Side.objects.bulk_update(sides, ["roster"])
