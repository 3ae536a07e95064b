"""A match's rows: its sheet, sides and lineups."""

from collections.abc import Sequence

from django.db.models import QuerySet

from leagues.core.queries.scopes import Scope
from leagues.core.services.actors import Actor
from leagues.core.services.writing import changing
from leagues.models import Game, Match, Player, Registration, Season, Sheet, Side, Team, Week
from leagues.rules.facts import night_of
from leagues.rules.settings import Rules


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


def missing_lineups(match: Match, season: Season) -> list[Game]:
    """Unsaved games for each side with no lineup: its roster, in order, with vacancies where it is short."""
    rules = Rules.from_dict(season.rules)
    games = []
    for side in match.sides.filter(forfeit=False, games=None):
        roster = list(Registration.objects.filter(team=side.team_id).values_list("player", flat=True))
        for position in range(1, rules.team_size + 1):
            player_id = roster[position - 1] if position <= len(roster) else None
            games += [
                Game(
                    season=season,
                    side=side,
                    date=night_of(match.week.date, match.date),
                    scoring=rules.scoring,
                    position=position,
                    number=number,
                    player_id=player_id,
                    status=Game.Status.BOWLED if player_id else Game.Status.VACANT,
                )
                for number in range(1, rules.games_per_night + 1)
            ]
    return games


def ensure_lineups(match: Match) -> None:
    """Store the match's missing lineups. They say no more than the rosters do, so nothing is logged."""
    with changing(Scope.of_match(match), actor=Actor("Rosters"), action="lineup", is_logged=False) as write:
        Game.objects.bulk_create(missing_lineups(write.current(match), write.season))


def register(season: Season, player: Player, **fields: object) -> Registration:
    """Enter a player in a season."""
    return Registration.objects.create(season=season, player=player, code=player.uid.hex[:12], **fields)


def delete_matches(matches: QuerySet[Match]) -> None:
    """Delete matches with their lineups, sheets and links. The caller checks for scores."""
    sheets = list(matches.values_list("sheet", flat=True))
    Game.objects.filter(side__sheet__in=sheets).delete()
    Match.objects.filter(sheet__in=sheets).delete()
    Sheet.objects.filter(pk__in=sheets).delete()
