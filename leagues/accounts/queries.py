"""Who may invite whom and reset whose password.

Whoever makes a link can also use it, so nobody may make one that opens more than they already have.
"""

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.utils import timezone

from leagues.accounts.duties import DUTIES, duties_of, with_no_duty
from leagues.core.queries.access import (
    directed_tournaments,
    directs,
    managed_leagues,
    managed_players,
    manages,
)
from leagues.models import Entrant, Invitation, League, Player, Registration, ResetLink, Tournament


def role_of(account: User) -> str:
    """The widest that it has."""
    if account.is_staff or account.is_superuser:
        return "Administrator" if account.is_superuser else "Secretary"
    duty = next((duty.role.label for duty in duties_of(account)), None)
    return duty or ("Director" if account.tournaments.all() else "Bowler")


def exclusive_players(user: User) -> QuerySet[Player]:
    """The players who bowl in this secretary's leagues and in no other; all, for an administrator.

    Someone who is in no league is theirs if they direct all of that bowler's tournaments.
    """
    if user.is_superuser:
        return managed_players(user)
    elsewhere = Registration.objects.exclude(season__league__in=managed_leagues(user))
    entered = Entrant.objects.filter(player__registrations=None).exclude(
        tournament__in=directed_tournaments(user)
    )
    return managed_players(user).exclude(
        Q(pk__in=elsewhere.values("player")) | Q(pk__in=entered.values("player"))
    )


def _invitable_players(user: User) -> QuerySet[Player]:
    """A bowler's account also opens each of their tournaments, and their money in it."""
    elsewhere = Entrant.objects.exclude(tournament__in=directed_tournaments(user))
    return exclusive_players(user).exclude(pk__in=elsewhere.values("player"))


def resettable_accounts(user: User) -> QuerySet[User]:
    if user.is_superuser:
        return User.objects.all()
    tied = Player.objects.filter(account__isnull=False, merged_into=None)
    own = _invitable_players(user).values("pk")
    bowlers = User.objects.filter(
        is_staff=False, is_superuser=False, leagues=None, pk__in=tied.filter(pk__in=own).values("account")
    ).exclude(pk__in=tied.exclude(pk__in=own).values("account"))
    bowlers = bowlers.exclude(tournaments__in=Tournament.objects.exclude(directors=user))
    return with_no_duty(bowlers, League.objects.exclude(pk__in=managed_leagues(user)))


def may_invite(user: User, invitation: Invitation) -> bool:
    if invitation.player_id:
        return _invitable_players(user).filter(pk=invitation.player_id).exists()
    if invitation.league and invitation.role in (Invitation.Role.SECRETARY, *DUTIES):
        return manages(user, invitation.league)
    if invitation.tournament and invitation.role == Invitation.Role.DIRECTOR:
        return directs(user, invitation.tournament)
    return user.is_superuser


def open_invitations(user: User) -> QuerySet[Invitation]:
    """The unused invitations that this account may see and revoke."""
    invitations = Invitation.objects.filter(expires_at__gt=timezone.now(), created_by__isnull=False)
    if not user.is_superuser:
        invitations = invitations.filter(
            Q(league__in=managed_leagues(user))
            | Q(player__in=_invitable_players(user))
            | Q(tournament__in=directed_tournaments(user))
        )
    return invitations.select_related("league", "player", "tournament", "created_by").order_by("expires_at")


def usable_invitation(secret_hash: str) -> Invitation | None:
    """The invitation that a secret opens. A link lapses with its maker's right to make it."""
    invitation = Invitation.objects.filter(secret_hash=secret_hash, expires_at__gt=timezone.now()).first()
    if not invitation or (invitation.player and invitation.player.account_id):
        return None
    maker = invitation.created_by
    allowed = (maker.is_active and may_invite(maker, invitation)) if maker else not User.objects.exists()
    return invitation if allowed else None


def usable_reset_link(secret_hash: str) -> ResetLink | None:
    link = ResetLink.objects.filter(secret_hash=secret_hash, expires_at__gt=timezone.now()).first()
    if not (link and link.account.is_active and link.password_stamp == link.account.get_session_auth_hash()):
        return None
    maker = link.created_by
    if maker and not (maker.is_active and resettable_accounts(maker).filter(pk=link.account_id).exists()):
        return None
    return link
