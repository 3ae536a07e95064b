"""Who makes a change, and what they have seen and agreed to."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import Self

from django.contrib.auth.models import User

from leagues.core.services.previews import Preview
from leagues.core.services.receipts import Submission
from leagues.errors import Code, Refused


@dataclass(frozen=True)
class Actor:
    """An account, a browser or the command line."""

    name: str
    account: User | None = None
    network: str = ""
    """Stands for where a browser is. With no account, what it stores is counted against that."""
    reason: str = ""
    submission: Submission | None = None
    """The form that they sent, which acts once."""
    seen: int | None = None
    """The last line of the log when their page was made."""
    agreed: Collection[str] | None = None
    """The marks of the previews that they accepted. None if they cannot be asked, as with a command."""
    tell: Callable[[Preview], object] | None = None
    """Takes what someone who cannot be asked would have been shown."""
    carries_forward: bool = False
    """They took the preview's offer to pass changed final averages on to the next season."""
    is_trial: bool = False
    """The write is made only to be taken back."""

    @classmethod
    def of(cls, account: User) -> Self:
        return cls(account.get_username(), account)

    @property
    def user(self) -> User:
        """The account, for a write that only an account can make."""
        if self.account is None:
            raise Refused(Code.FORBIDDEN, "Sign in first.")
        return self.account

    def because(self, reason: str) -> Self:
        return replace(self, reason=reason)


COMMAND_LINE = Actor("Command line")
