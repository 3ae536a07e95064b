"""Who may bowl for a Baker team."""

from django.db.models import Q, QuerySet

from leagues.models import BakerTurn, Entrant, Game, Member, Player
from leagues.models.games import Games


def games_of_team(game: Game) -> Games:
    """In a tournament they can be on several sheets."""
    team = Q(entry=game.entry_id) if game.entry_id else Q(side=game.side_id, position=game.position)
    return Game.objects.filter(team)


def team_bowlers(game: Game) -> QuerySet[Player]:
    """Those who were entered for the team, or have had a place in it."""
    placed = BakerTurn.objects.filter(game__in=games_of_team(game)).values("player")
    entered = Member.objects.filter(entry=game.entry_id or 0).values("player")
    return Player.objects.filter(Q(pk__in=placed) | Q(pk__in=entered))


def everyone_at(game: Game) -> QuerySet[Player]:
    """The bowlers of its tournament, or else of its sheet."""
    if game.entry:
        entrants = Entrant.objects.filter(tournament=game.entry.event.tournament_id)
        return Player.objects.filter(pk__in=entrants.values("player"))
    return Player.objects.filter(pk__in=BakerTurn.objects.filter(game__side=game.side_id).values("player"))


def free_bowlers(game: Game) -> QuerySet[Player]:
    """Those who are with no other team: in this event or, on a casual sheet, in this game."""
    if game.entry:
        rivals = game.entry.event.entries.exclude(pk=game.entry.pk)
        taken = Q(pk__in=Member.objects.filter(entry__in=rivals).values("player"))
        taken |= Q(pk__in=BakerTurn.objects.filter(game__entry__in=rivals).values("player"))
    else:
        others = Game.objects.filter(side=game.side_id, number=game.number, status=Game.Status.BOWLED)
        taken = Q(pk__in=BakerTurn.objects.filter(game__in=others.exclude(pk=game.pk)).values("player"))
    return everyone_at(game).filter(~taken | Q(pk__in=game.turns.values("player")))
