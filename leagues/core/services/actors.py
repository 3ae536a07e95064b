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
    """An account, a browser or the command line. By default they have seen nothing and agreed to nothing."""

    name: str
    account: User | None = None
    network: str = ""
    """Stands for where a browser is. With no account, what it stores is counted against that."""
    site_url: str = ""
    """Where the links lead in any mail that the write sends."""
    reason: str = ""
    submission: Submission | None = None
    """The form that they sent, which acts once."""
    seen: int | None = 0
    """The last line of the log when their page was made. None if they act on no page, so none is stale."""
    last_swap: str | None = None
    """The last restore in a browser, as it stood when their request began. None if they sent none."""
    agreed: Collection[str] = ()
    """The marks of the previews that they accepted."""
    agrees_to_all: bool = False
    """They cannot be asked, as with a command."""
    tell: Callable[[Preview], object] | None = None
    """Takes what someone who cannot be asked would have been shown."""
    carries_forward: bool = False
    """They took the preview's offer to pass changed final averages on to the next season."""
    is_trial: bool = False
    """The write is made only to be taken back."""
    may_correct: bool = True
    """If not, as at the lanes, altering something settled is refused, not previewed."""

    @property
    def user(self) -> User:
        """The account, for a write that only an account can make."""
        if self.account is None:
            raise Refused(Code.FORBIDDEN, "Sign in first.")
        return self.account

    def because(self, reason: str) -> Self:
        return replace(self, reason=reason)

    def continuing(self) -> Self:
        """For a further write of a form whose first has taken its receipt and checked its page."""
        return replace(self, submission=None, seen=None)

    def agrees_to(self, preview: Preview) -> bool:
        if self.agrees_to_all:
            return True
        lacks_reason = preview.needs_reason and not self.reason
        # The mark comes last, as it needs the consequences worked out.
        return bool(self.agreed) and not lacks_reason and preview.mark in self.agreed


COMMAND_LINE = Actor("Command line", seen=None, agrees_to_all=True)
