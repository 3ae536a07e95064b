"""Who may see and change what. An administrator is a superuser, and a secretary is staff."""

from django.contrib.auth.models import AnonymousUser, User
from django.db.models import Q, QuerySet

from leagues.models import Entrant, League, Link, Player, Registration, Team, Tournament

Viewer = User | AnonymousUser


def managed_leagues(user: Viewer) -> QuerySet[League]:
    if user.is_superuser:
        return League.objects.all()
    return League.objects.filter(secretaries=user) if isinstance(user, User) else League.objects.none()


def treasuries(user: Viewer) -> QuerySet[League]:
    """The leagues whose treasurer this is."""
    return League.objects.filter(treasurers=user) if isinstance(user, User) else League.objects.none()


def sold_for(user: Viewer) -> QuerySet[League]:
    """The leagues in which this account has the side-action role."""
    return League.objects.filter(sellers=user) if isinstance(user, User) else League.objects.none()


def captained_teams(device: str) -> QuerySet[Team]:
    """The teams whose links this browser has opened. A link ends with its season."""
    links = Link.objects.filter(kind=Link.Kind.TEAM, grants__device=device)
    return Team.objects.filter(pk__in=links.values("team"), season__is_archived=False)


def account_players(user: Viewer) -> QuerySet[Player]:
    """The bowlers whom an account is, in whatever league."""
    players = Player.objects.filter(is_guest=False, merged_into=None)
    return players.filter(account=user) if isinstance(user, User) else players.none()


def own_players(user: Viewer, device: str, league: League) -> QuerySet[Player]:
    """The bowlers whom this visitor speaks for in a league: by their account, or by their own link."""
    links = Link.objects.filter(kind=Link.Kind.BOWLER, league=league, grants__device=device)
    theirs = Q(pk__in=links.values("player")) | Q(pk__in=links.values("player__merged_into"))
    if isinstance(user, User) and not league.shut_out.contains(user):
        theirs |= Q(account=user)
    registered = Registration.objects.filter(season__league=league).values("player")
    return Player.objects.filter(theirs, pk__in=registered)


def readable_leagues(user: Viewer, device: str) -> QuerySet[League]:
    return League.objects.filter(Q(is_public=True) | _as_member(user, device))


def member_leagues(user: Viewer, device: str) -> QuerySet[League]:
    """The leagues that this visitor is in: those that they could read even if none were public."""
    return League.objects.filter(_as_member(user, device))


def leagues_showing(player: Player, user: Viewer, device: str) -> QuerySet[League]:
    """The leagues in which this visitor may see a page about this player."""
    return (member_leagues if player.is_private else readable_leagues)(user, device)


def _as_member(user: Viewer, device: str) -> Q:
    if user.is_superuser:
        return Q(pk__isnull=False)
    allowed = Q(pk__in=[])
    if device:
        links = Link.objects.filter(kind__in=[Link.Kind.LEAGUE, Link.Kind.BOWLER], grants__device=device)
        allowed |= Q(pk__in=links.values("league"))
        allowed |= Q(pk__in=captained_teams(device).values("season__league"))
    if isinstance(user, User):
        allowed |= Q(pk__in=managed_leagues(user).values("pk")) | Q(pk__in=treasuries(user).values("pk"))
        allowed |= Q(pk__in=sold_for(user).values("pk"))
        bowls_in = Registration.objects.filter(player__account=user).values("season__league")
        allowed |= Q(pk__in=bowls_in) & ~Q(shut_out=user)
    return allowed


def managed_players(user: Viewer) -> QuerySet[Player]:
    """Every real player for an administrator; for a secretary, those of their own leagues.

    A director has those of their tournaments who are in no league. Entering a league's bowler gives no say.
    """
    players = Player.objects.filter(is_guest=False, merged_into=None)
    if user.is_superuser:
        return players
    registered = Registration.objects.filter(season__league__in=managed_leagues(user))
    entered = Entrant.objects.filter(tournament__in=directed_tournaments(user), player__registrations=None)
    return players.filter(Q(pk__in=registered.values("player")) | Q(pk__in=entered.values("player")))


def manages(user: Viewer, league: League) -> bool:
    return user.is_superuser or managed_leagues(user).filter(pk=league.pk).exists()


def keeps_books(user: Viewer, league: League) -> bool:
    return manages(user, league) or treasuries(user).filter(pk=league.pk).exists()


def runs_pots(user: Viewer, league: League) -> bool:
    return keeps_books(user, league) or sold_for(user).filter(pk=league.pk).exists()


def reads(user: Viewer, device: str, league: League) -> bool:
    return league.is_public or readable_leagues(user, device).filter(pk=league.pk).exists()


def directed_tournaments(user: Viewer) -> QuerySet[Tournament]:
    if user.is_superuser:
        return Tournament.objects.all()
    return Tournament.objects.filter(directors=user) if isinstance(user, User) else Tournament.objects.none()


def directs(user: Viewer, tournament: Tournament) -> bool:
    return user.is_superuser or directed_tournaments(user).filter(pk=tournament.pk).exists()


def own_entrant(user: Viewer, tournament: Tournament) -> int | None:
    """The id of the player whom this account bowls as in a tournament."""
    if not isinstance(user, User):
        return None
    return tournament.entrants.filter(player__account=user).values_list("player", flat=True).first()


def member_tournaments(user: Viewer, device: str) -> QuerySet[Tournament]:
    """Those that this visitor could read even if none were public: by directing, bowling, or its link."""
    allowed = Q(pk__in=directed_tournaments(user).values("pk"))
    if device:
        links = Link.objects.filter(kind=Link.Kind.TOURNAMENT, grants__device=device)
        allowed |= Q(pk__in=links.values("tournament"))
    if isinstance(user, User):
        allowed |= Q(pk__in=Entrant.objects.filter(player__account=user).values("tournament"))
    return Tournament.objects.filter(allowed)


def tournaments_showing(player: Player, user: Viewer, device: str) -> QuerySet[Tournament]:
    """This player's tournaments in which this visitor may see a page about them."""
    allowed = (member_tournaments if player.is_private else readable_tournaments)(user, device)
    return allowed.filter(entrants__player=player)


def readable_tournaments(user: Viewer, device: str) -> QuerySet[Tournament]:
    return Tournament.objects.filter(
        Q(is_public=True) | Q(pk__in=member_tournaments(user, device).values("pk"))
    )
