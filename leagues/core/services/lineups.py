"""The lineups that a match starts with."""

from django.db.models import Exists, OuterRef

from leagues.core.queries.absences import out_by_date
from leagues.core.queries.rosters import regulars_of
from leagues.core.queries.terms import rules_of
from leagues.core.services.writing import Actor, Kind, Scope, changing
from leagues.models import Game, Match, Season, Side
from leagues.rules.facts import BESIDE_LINEUP, BOWLED, night_of
from leagues.rules.match.expected import Expected, expected_lineups

_ROSTERS = Actor("Rosters", seen=None, agrees_to_all=True)


def sides_without_lineups(match: Match) -> list[Side]:
    lineup = Game.objects.filter(side=OuterRef("pk")).in_lineups()
    return list(match.sides.filter(~Exists(lineup), forfeit=False))


def missing_lineups(match: Match, season: Season) -> list[Game]:
    """Unsaved games for each side with no lineup, with those who are expected in it."""
    rules, sides = rules_of(season, match.week), sides_without_lineups(match)
    if not sides:
        return []
    stored, date = list(Game.objects.filter(side__match=match)), match.date or match.week.date
    beside = {game.player_id for game in stored if game.status in BESIDE_LINEUP}
    lineups = expected_lineups(
        {side.pk: [player for player in regulars_of(side) if player not in beside] for side in sides},
        rules.team_size,
        {} if match.needs_a_date else out_by_date(season, date)[date],
        taken={game.player_id for game in stored},
        may_be_decided=any(game.status == BOWLED for game in stored),
    )
    return [
        Game(
            season=season,
            side=side,
            date=night_of(match.week.date, match.date),
            scoring=rules.scoring,
            position=position,
            number=number,
            **expected._asdict(),
        )
        for side in sides
        for position, expected in enumerate(lineups[side.pk], 1)
        for number in range(1, rules.games_per_night + 1)
    ]


def ensure_lineups(match: Match) -> None:
    """Store the match's missing lineups. They only repeat rosters and absences, so nothing is logged."""
    if not sides_without_lineups(match):
        return
    with changing(Scope.of_match(match), actor=_ROSTERS, action="lineup", kind=Kind.ROUTINE) as write:
        Game.objects.bulk_create(missing_lineups(write.current(match), write.season))


def store_expected(game: Game, expected: Expected) -> bool:
    """Give an unbowled game to whoever is expected in it. Says if that changed it."""
    if expected == Expected(game.player_id, game.status, game.is_substitute, game.replaces):
        return False
    Game.objects.filter(pk=game.pk).update(**expected._asdict())
    return True
