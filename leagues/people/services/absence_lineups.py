"""Carry an absence into a lineup that is stored already. One that is not will start with it."""

from django.db.models import Q

from leagues.core.queries.rosters import merged_into, regulars_of
from leagues.core.services.lineups import store_expected
from leagues.models import Game, Side
from leagues.people.rules.places import AbsenceFacts
from leagues.rules.facts import ABSENT, BOWLED, VACANT
from leagues.rules.match.expected import Expected, standing_in


def has_bowled(sides: list[int]) -> bool:
    """The replay does not hear of a ball until its game ends, so this asks the database."""
    return Game.objects.filter(Q(total__isnull=False) | Q(rolls__isnull=False), side__in=sides).exists()


def seat(side_id: int, absence: AbsenceFacts, substitute: int | None) -> bool:
    """Put the substitute in the bowler's place, or else mark the bowler absent. Says if that changed it."""
    side = Side.objects.select_related("match__week__season__league").get(pk=side_id)
    theirs = _games_of(side_id, absence)
    expected = standing_in(absence.player, substitute, regulars_of(side))
    if expected.status == ABSENT and not _others_bowl(side, theirs):
        expected = Expected(absence.player)  # With nobody to bowl, the match would be decided.
    return _store(theirs, expected)


def unseat(side_id: int, absence: AbsenceFacts) -> bool:
    """Give the bowler their place back. Says if that changed the lineup."""
    return _store(_games_of(side_id, absence), Expected(absence.player))


def _games_of(side_id: int, absence: AbsenceFacts) -> list[Game]:
    """The bowler's and their substitute's, unless the side has begun. Anyone else was put there by hand."""
    if has_bowled([side_id]):
        return []
    games = list(Game.objects.filter(side=side_id, status__in=[BOWLED, ABSENT]))
    kept = merged_into({game.replaces for game in games if game.replaces})
    return [
        game
        for game in games
        if game.player_id == absence.player
        or (game.player_id, kept.get(game.replaces or 0, game.replaces))
        == (absence.substitute, absence.player)
    ]


def _others_bowl(side: Side, theirs: list[Game]) -> bool:
    sides = Side.objects.filter(match=side.match_id, forfeit=False)
    others = Game.objects.filter(side__in=sides, status=BOWLED).exclude(pk__in=[game.pk for game in theirs])
    return others.exists() or sides.filter(games=None).exists()


def _store(games: list[Game], expected: Expected) -> bool:
    is_changed = False
    for game in games:
        others = Game.objects.filter(side__match__sides=game.side_id, number=game.number).exclude(pk=game.pk)
        new = Expected(None, VACANT) if others.filter(player=expected.player_id or 0).exists() else expected
        is_changed |= store_expected(game, new)
    return is_changed
