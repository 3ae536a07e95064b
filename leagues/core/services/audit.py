"""The log of changes: who did what, and why."""

from typing import Any, NamedTuple, Self

from django.contrib.auth.models import User

from leagues.errors import Refused
from leagues.models import Change
from leagues.models.matches import REASON_LENGTH


class Actor(NamedTuple):
    """Who made a change: an account, a browser or the command line."""

    name: str
    user_id: int | None = None

    @classmethod
    def of(cls, account: User) -> Self:
        return cls(account.get_username(), account.pk)


COMMAND_LINE = Actor("Command line")


def log_change(
    *,
    actor: Actor,
    action: str,
    summary: str,
    season_id: int | None = None,
    sheet_id: int | None = None,
    before: dict[str, Any] | None = None,
    after: dict[str, Any] | None = None,
    reason: str = "",
) -> Change:
    return Change.objects.create(
        actor=actor.name,
        user_id=actor.user_id,
        action=action,
        summary=summary,
        season_id=season_id,
        sheet_id=sheet_id,
        before=before or {},
        after=after or {},
        reason=reason,
    )


def check_reason(reason: str, *, needed: bool, why: str = "Give a reason.") -> None:
    if needed and not reason.strip():
        raise Refused(why)
    if len(reason) > REASON_LENGTH:
        raise Refused(f"A reason can have at most {REASON_LENGTH} characters.")
