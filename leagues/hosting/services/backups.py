"""Backing up and restoring while the site runs, with refusals that need no knowledge of its commands."""

import logging
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from filelock import FileLock, Timeout

from bowlingsite.backups import archive
from bowlingsite.backups.making import back_up, backups_dir, scratch_dir
from bowlingsite.backups.restoring import NeedsPostgresql, unpacked
from bowlingsite.backups.swaps import swapping
from bowlingsite.faults import storage_fault
from leagues.core.queries.site_settings import chosen_settings, forget_chosen_settings
from leagues.errors import Code, Refused
from leagues.hosting.queries.backups import is_unused
from leagues.models import SiteSettings

_DISK = "The disk may be full, or the database busy. Check the free space, then try again."
_DAMAGED = "That file is damaged, or is not a backup made by this program. Choose another .zip file."
_CAUSES: dict[type[Exception], str] = {
    archive.Damaged: _DAMAGED,
    archive.TooNew: "That backup is from a newer version of this program. Install the latest, and try again.",
    NeedsPostgresql: (
        "That backup is from a site that ran on PostgreSQL, whose programs this computer lacks. "
        "Ask whoever ran that site to follow “On PostgreSQL” in Help."
    ),
}
_log = logging.getLogger(__name__)


@contextmanager
def fresh_backup() -> Iterator[Path]:
    """A backup that is not kept."""
    with scratch_dir(backups_dir()) as work:
        try:
            backup = back_up("bowling-backup", out=work)
        except CommandError as error:
            _log.error("A backup failed (%s)", error)
            raise Refused(Code.NOT_READY, f"The backup could not be made. {_DISK}") from error
        yield backup.path


def restore_while_running(path: Path) -> None:
    """Replace an unused site. A copy is upgraded first, so other requests see the old site or the new."""
    # The swap is written down outside `_swap_in`, whose every failure says that nothing was changed.
    with ExitStack() as held:

        def with_the_database_locked() -> None:
            _refuse_if_in_use()
            held.enter_context(swapping())

        own = _swap_in(path, with_the_database_locked)
    _keep_own_choices(own)
    _log.info("A backup has been restored from a browser")


def _swap_in(path: Path, check: Callable[[], None]) -> SiteSettings:
    """Returns the settings that the site had."""
    try:
        with FileLock(settings.DATA_DIR / "restore.lock", timeout=0), unpacked(path) as backup:
            backup.upgrade()
            own = chosen_settings()
            try:
                backup.put_in_running_site(check)
            except CommandError as error:
                _log.error("A restore failed (%s)", error)
                raise Refused(Code.NOT_READY, f"Nothing was changed. {_DISK}") from error
    except Refused:
        raise
    except Timeout as busy:
        raise Refused(Code.IN_USE, "A backup is being restored now. Wait a minute, then sign in.") from busy
    except Exception as error:  # A file that is not what it claims to be can break a migration in any way.
        raise Refused(Code.INVALID, f"Nothing was changed. {_cause(error)}") from error
    return own


def _refuse_if_in_use() -> None:
    if not is_unused():
        raise Refused(Code.IN_USE, "This site has come into use meanwhile, so nothing was changed.")


def _keep_own_choices(own: SiteSettings) -> None:
    """The site may answer only at the address that was typed here, and an old backup has no settings."""
    restored = chosen_settings()
    if own.public_address:
        restored.public_address, restored.saved_from = own.public_address, own.saved_from
    restored.time_zone = restored.time_zone or own.time_zone
    restored.games_need_account |= own.games_need_account
    restored.pk = 1
    restored.save()
    forget_chosen_settings()


def _cause(error: Exception) -> str:
    if type(error) in _CAUSES:
        return _CAUSES[type(error)]
    _log.error("A restore failed", exc_info=error)
    return _DISK if isinstance(error, OSError) or storage_fault(error) else _DAMAGED
