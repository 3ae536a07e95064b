"""Invitations and reset links. They can be copied by hand, so nothing here needs mail."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta

from axes.utils import reset as forget_failed_sign_ins
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.db import IntegrityError
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from leagues.accounts.duties import DUTIES
from leagues.accounts.queries import may_invite, resettable_accounts, usable_invitation, usable_reset_link
from leagues.core.queries.scopes import Scope, subject_of
from leagues.core.services.writing import Actor, Kind, changing
from leagues.errors import Code, Refused
from leagues.models import Invitation, League, Player, ResetLink, Tournament
from leagues.models.tokens import new_secret

INVITATION_DAYS = 7
RESET_HOURS = 24
_SPENT = "This link has been used, has expired or was revoked. Ask for a new one."


def hash_secret(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def first_run_path() -> str | None:
    """The path of a link that creates the first administrator, or None once there is any account."""
    if User.objects.exists():
        return None
    secret = new_secret()
    _issue(Invitation(role=Invitation.Role.ADMINISTRATOR), secret)
    return reverse("open_invitation", args=[secret])


def invite(
    *,
    role: str,
    league: League | None = None,
    player: Player | None = None,
    tournament: Tournament | None = None,
    actor: Actor,
) -> str:
    """Make an invitation, and return its link's path, which only a repeat of the same form can have again."""
    invitation = Invitation(
        created_by=actor.user, role=role, league=league, player=player, tournament=tournament
    )
    secret = _secret(actor)
    with _once(), changing(Scope(), actor=actor, action="account") as write:
        if not may_invite(actor.user, invitation):
            why = (
                f"{player} also bowls in a league or tournament that you do not run, so only"
                if player
                else "Only"
            )
            raise Refused(Code.FORBIDDEN, f"{why} an administrator can make this invitation.")
        if player and player.account_id:
            raise Refused(Code.TAKEN, f"{player} already has an account.")
        _issue(invitation, secret)
        write.note(f"Made an invitation: {invitation}")
    return reverse("open_invitation", args=[secret])


def issue_to_bowler(player: Player, *, by: User) -> str:
    """The path of a new invitation, for a write that makes many. It works only while `by` may make it."""
    secret = new_secret()
    _issue(Invitation(created_by=by, role=Invitation.Role.BOWLER, player=player), secret)
    return reverse("open_invitation", args=[secret])


def revoke_invitation(*, invitation: Invitation, actor: Actor) -> None:
    with changing(Scope(), actor=actor, action="account") as write:
        write.note(f"Revoked an invitation: {invitation}")
        write.current(invitation).delete()


def accept_invitation(*, secret_hash: str, account: User, actor: Actor) -> None:
    """Give the role to an account, which is saved first if it is new."""
    invitation = usable_invitation(secret_hash)
    if not invitation:
        raise Refused(Code.GONE, _SPENT)
    scope = Scope(players=(invitation.player_id,) if invitation.player_id else ())
    with changing(scope, actor=_as(account, actor), action="account", kind=Kind.EVENT) as write:
        # Of two requests at once only one deletes anything. The first-run links are spent all together.
        spent = {"pk": invitation.pk} if invitation.created_by else {"created_by": None}
        if not Invitation.objects.filter(**spent).delete()[0]:
            raise Refused(Code.GONE, _SPENT)
        if not account.pk:
            try:
                account.save()
            except IntegrityError as error:
                raise Refused(Code.TAKEN, "Someone has just taken that username. Choose another.") from error
        if invitation.league and invitation.league.shut_out.contains(account):
            raise Refused(
                Code.FORBIDDEN,
                "Your access to this league was revoked. Ask its secretary to restore it first.",
            )
        _give_role(account, invitation)
        write.note(f"Accepted an invitation: {invitation}")


def make_reset_link(*, account: User, actor: Actor) -> str:
    """Make a password-reset link in place of any earlier one, and return its path."""
    by, secret = actor.account, _secret(actor)
    with _once(), changing(Scope(), actor=actor, action="account") as write:
        if by and not resettable_accounts(by).filter(pk=account.pk).exists():
            raise Refused(Code.FORBIDDEN, "Only an administrator can make a reset link for that account.")
        if not account.is_active:
            raise Refused(Code.NOT_READY, f"The account {account} is switched off.")
        ResetLink.objects.update_or_create(
            account=account,
            defaults={
                "secret_hash": hash_secret(secret),
                "created_by": by,
                "expires_at": timezone.now() + timedelta(hours=RESET_HOURS),
                "password_stamp": account.get_session_auth_hash(),
            },
        )
        write.note(f"Made a reset link for {account}")
    return reverse("open_reset_link", args=[secret])


def reset_password(*, secret_hash: str, password: str, actor: Actor) -> User:
    """Set a new password. This also ends the account's other sessions, and any lock-out."""
    link = usable_reset_link(secret_hash)
    if not link:
        raise Refused(Code.GONE, _SPENT)
    link.account.set_password(password)
    with changing(Scope(), actor=_as(link.account, actor), action="account") as write:
        if not ResetLink.objects.filter(secret_hash=secret_hash).delete()[0]:
            raise Refused(Code.GONE, _SPENT)
        link.account.save(update_fields=["password"])
        forget_failed_sign_ins(username=link.account.get_username())
        write.note("Set a new password by a reset link")
    return link.account


def change_password(*, account: User, password: str, actor: Actor) -> None:
    hashed = make_password(password)
    with changing(Scope(), actor=actor, action="account") as write:
        User.objects.filter(pk=account.pk).update(password=hashed)
        write.note("Changed their password")
    account.password = hashed


def set_active(*, account: User, active: bool, actor: Actor) -> None:
    """Switch an account off or on. Either way, its old sign-ins and links are ended for good."""
    if account == actor.account:
        raise Refused(Code.INVALID, "You cannot switch off your own account.")
    # Django keeps no index of whose each session is, so they are read before the write begins.
    sessions = [each.pk for each in Session.objects.iterator() if _is_of(each, account)]
    with changing(Scope(subject=subject_of(account)), actor=actor, action="account") as write:
        if User.objects.filter(pk=account.pk, is_active=not active).update(is_active=active):
            Session.objects.filter(pk__in=sessions).delete()
            Invitation.objects.filter(created_by=account).delete()
            ResetLink.objects.filter(Q(account=account) | Q(created_by=account)).delete()
            write.note(f"Switched {'on' if active else 'off'} the account {account}")


def delete_account(*, account: User, actor: Actor) -> None:
    with changing(Scope(subject=subject_of(account)), actor=actor, action="account") as write:
        write.note(f"Deleted the account {account}")
        write.current(account).delete()


def _give_role(account: User, invitation: Invitation) -> None:
    accounts = User.objects.filter(pk=account.pk)
    if invitation.role == Invitation.Role.BOWLER:
        if not Player.objects.filter(pk=invitation.player_id or 0, account=None).update(account=account):
            raise Refused(Code.GONE, _SPENT)
        Invitation.objects.filter(player=invitation.player).delete()
    elif invitation.role in DUTIES:
        if invitation.league:
            DUTIES[invitation.role].give(invitation.league, account)
    elif invitation.role == Invitation.Role.DIRECTOR:
        if invitation.tournament:
            invitation.tournament.directors.add(account)
    elif invitation.role == Invitation.Role.ADMINISTRATOR:
        accounts.update(is_staff=True, is_superuser=True)
    else:
        accounts.update(is_staff=True)
        if invitation.league:
            invitation.league.secretaries.add(account)


def _as(account: User, actor: Actor) -> Actor:
    """Someone who is not signed in yet acts as the account that their link leads to."""
    return replace(actor, name=account.get_username(), account=account)


def _is_of(session: Session, account: User) -> bool:
    return session.get_decoded().get(SESSION_KEY) == str(account.pk)


def _secret(actor: Actor) -> str:
    return actor.submission.secret if actor.submission else new_secret()


@contextmanager
def _once() -> Iterator[None]:
    """A repeat makes no link, and goes on to show the one that was made."""
    try:
        yield
    except Refused as refusal:
        if refusal.code != Code.REPEAT:
            raise


def _issue(invitation: Invitation, secret: str) -> None:
    invitation.secret_hash = hash_secret(secret)
    invitation.expires_at = timezone.now() + timedelta(days=INVITATION_DAYS)
    invitation.save()
    Invitation.objects.filter(expires_at__lte=timezone.now()).delete()
