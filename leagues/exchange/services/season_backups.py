"""The backup that takes back the replacing of a season or tournament whose games the log cannot hold."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.management import CommandError

from bowlingsite.backups.making import back_up, prune
from leagues.core.services.previews import Unconfirmed
from leagues.errors import Code, Refused

_OCCASION = "before-replace"


@contextmanager
def backed_up_first() -> Iterator[Path]:
    """The backup is dropped if the write in the block is turned down, as then nothing has changed."""
    try:
        path = back_up(_OCCASION).path
    except (CommandError, OSError) as error:
        raise Refused(
            Code.NOT_READY, f"The site could not be backed up first, so nothing was replaced. {error}"
        ) from error
    try:
        yield path
    except (Refused, Unconfirmed):
        path.unlink()
        raise
    prune(_OCCASION)
