"""Invitations and reset links. They are copied by hand, so nothing here needs mail."""

import hashlib
from datetime import timedelta

from axes.utils import reset as forget_failed_sign_ins
from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils import timezone

from leagues.accounts.queries import may_invite, resettable_accounts, usable_invitation, usable_reset_link
from leagues.core.services.audit import COMMAND_LINE, Actor, log_change
from leagues.errors import Refused
from leagues.models import Invitation, League, Player, ResetLink
from leagues.models.tokens import new_secret

INVITATION_DAYS = 7
RESET_HOURS = 24
_SPENT = "This link has been used, has expired or was revoked. Ask for a new one."


def hash_secret(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def first_run_path() -> str | None:
    """The path of a link that creates the first administrator, or None once there is any account."""
    return None if User.objects.exists() else _issue(Invitation(role=Invitation.Role.ADMINISTRATOR))


@transaction.atomic
def invite(*, by: User, role: str, league: League | None = None, player: Player | None = None) -> str:
    """Make an invitation, and return its link's path, which cannot be had again."""
    invitation = Invitation(created_by=by, role=role, league=league, player=player)
    if not may_invite(by, invitation):
        why = f"{player} also bowls in a league that you do not run, so only" if player else "Only"
        raise Refused(f"{why} an administrator can make this invitation.")
    if player and player.account_id:
        raise Refused(f"{player} already has an account.")
    _log(by, f"Made an invitation: {invitation}")
    return _issue(invitation)


@transaction.atomic
def revoke_invitation(*, invitation: Invitation, by: User) -> None:
    _log(by, f"Revoked an invitation: {invitation}")
    invitation.delete()


@transaction.atomic
def accept_invitation(*, secret_hash: str, account: User) -> None:
    """Give the role to an account, which is saved first if it is new."""
    invitation = usable_invitation(secret_hash)
    if not invitation:
        raise Refused(_SPENT)
    # Of two requests at once only one deletes anything. The first-run links are spent all together.
    spent = {"pk": invitation.pk} if invitation.created_by else {"created_by": None}
    if not Invitation.objects.filter(**spent).delete()[0]:
        raise Refused(_SPENT)
    if not account.pk:
        try:
            account.save()
        except IntegrityError as error:
            raise Refused("Someone has just taken that username. Choose another.") from error
    accounts = User.objects.filter(pk=account.pk)
    if invitation.role == Invitation.Role.BOWLER:
        if not Player.objects.filter(pk=invitation.player_id or 0, account=None).update(account=account):
            raise Refused(_SPENT)
        Invitation.objects.filter(player=invitation.player).delete()
    elif invitation.role == Invitation.Role.ADMINISTRATOR:
        accounts.update(is_staff=True, is_superuser=True)
    else:
        accounts.update(is_staff=True)
        if invitation.league:
            invitation.league.secretaries.add(account)
    _log(account, f"Accepted an invitation: {invitation}")


@transaction.atomic
def make_reset_link(*, account: User, by: User | None) -> str:
    """Make a password-reset link in place of any earlier one, and return its path.

    `by` is None for a command.
    """
    if by and not resettable_accounts(by).filter(pk=account.pk).exists():
        raise Refused("Only an administrator can make a reset link for that account.")
    if not account.is_active:
        raise Refused(f"The account {account} is switched off.")
    secret = new_secret()
    ResetLink.objects.update_or_create(
        account=account,
        defaults={
            "secret_hash": hash_secret(secret),
            "created_by": by,
            "expires_at": timezone.now() + timedelta(hours=RESET_HOURS),
            "password_stamp": account.get_session_auth_hash(),
        },
    )
    _log(by, f"Made a reset link for {account}")
    return reverse("open_reset_link", args=[secret])


@transaction.atomic
def reset_password(*, secret_hash: str, password: str) -> User:
    """Set a new password. This also ends the account's other sessions, and any lock-out."""
    link = usable_reset_link(secret_hash)
    if not link or not ResetLink.objects.filter(secret_hash=secret_hash).delete()[0]:
        raise Refused(_SPENT)
    link.account.set_password(password)
    link.account.save(update_fields=["password"])
    forget_failed_sign_ins(username=link.account.get_username())
    _log(link.account, "Set a new password by a reset link")
    return link.account


@transaction.atomic
def set_active(*, account: User, active: bool, by: User) -> None:
    if account == by:
        raise Refused("You cannot switch off your own account.")
    User.objects.filter(pk=account.pk).update(is_active=active)
    _log(by, f"Switched {'on' if active else 'off'} the account {account}")


def _issue(invitation: Invitation) -> str:
    secret = new_secret()
    invitation.secret_hash = hash_secret(secret)
    invitation.expires_at = timezone.now() + timedelta(days=INVITATION_DAYS)
    invitation.save()
    Invitation.objects.filter(expires_at__lte=timezone.now()).delete()
    return reverse("open_invitation", args=[secret])


def _log(by: User | None, summary: str) -> None:
    log_change(actor=Actor.of(by) if by else COMMAND_LINE, action="account", summary=summary)
