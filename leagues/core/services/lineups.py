"""The lineups that a match starts with."""

from django.db.models import Exists, OuterRef

from leagues.core.queries.rosters import regulars_of
from leagues.core.queries.terms import rules_of
from leagues.core.services.writing import Actor, Kind, Scope, changing
from leagues.models import Game, Match, Season, Side
from leagues.rules.facts import night_of

_ROSTERS = Actor("Rosters", seen=None, agrees_to_all=True)


def sides_without_lineups(match: Match) -> list[Side]:
    lineup = Game.objects.filter(side=OuterRef("pk")).in_lineups()
    return list(match.sides.filter(~Exists(lineup), forfeit=False))


def missing_lineups(match: Match, season: Season) -> list[Game]:
    """Unsaved games for each side with no lineup: its roster, in order, with vacancies where it is short."""
    rules = rules_of(season, match.week)
    beside = Game.objects.filter(side__match=match).beside_lineups().values_list("player", flat=True)
    games = []
    for side in sides_without_lineups(match):
        roster = [player for player in regulars_of(side) if player not in beside]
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
    if not sides_without_lineups(match):
        return
    with changing(Scope.of_match(match), actor=_ROSTERS, action="lineup", kind=Kind.ROUTINE) as write:
        Game.objects.bulk_create(missing_lineups(write.current(match), write.season))
