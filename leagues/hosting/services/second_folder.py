"""Copies backups to a second folder, which may be unplugged, full, or shared with another site."""

import errno
import hashlib
import json
import os
import shutil
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.staticfiles.finders import get_finders
from django.db.migrations.recorder import MigrationRecorder
from filelock import FileLock

from bowlingsite.backups.archive import sha256
from bowlingsite.backups.making import dated, new_name, prune, scratch_dir
from bowlingsite.computer import Choice
from bowlingsite.folders import PICTURES_DIR
from leagues.errors import Code, Refused
from leagues.hosting.queries.second_folder import SECOND_FOLDER, SecondFolder, second_folder
from leagues.hosting.services.backups import fresh_backup
from leagues.models import League
from leagues.models.tokens import new_secret

# Made only when the folder is chosen. An unplugged drive takes it along, even if its mount point stays.
_OWN_FOLDER = "Bowling backups"
_COMPUTER = Choice("computer_id")


def choose(folder: Path) -> Path:
    """Check a folder by copying a fresh backup to it, and only then keep it. Returns where the copies go."""
    try:
        own = folder if folder.name == _OWN_FOLDER else folder / _OWN_FOLDER
        _check(folder, own)
        with _turn(), fresh_backup() as backup:
            made = _now()
            own.mkdir(mode=0o700, exist_ok=True)
            _copy(backup, made, own)
            _store(SecondFolder(own, _now(), made))
    except OSError as error:
        raise Refused(Code.INVALID, f"A backup could not be copied to {folder}. {_cause(error)}") from error
    return own


def stop_copying() -> None:
    with _turn():
        SECOND_FOLDER.write("")


def catch_up() -> list[Path]:
    """Copy the backups that the folder has missed, and return the copies. A fault is noted, not raised."""
    if not second_folder():
        return []
    copies: list[Path] = []
    with _turn():
        if not (second := second_folder()):
            return []
        for path, made in _missed(second):
            try:
                copies.append(_copy(path, made, second.path))
            except OSError as error:
                _store(second._replace(fault=_cause(error)))
                break
            _store(second := SecondFolder(second.path, _now(), made))
    return copies


def _check(folder: Path, own: Path) -> None:
    if not folder.is_dir():
        raise Refused(Code.INVALID, f"There is no folder {folder}. Check the spelling, or plug the drive in.")
    if _is_within(own, settings.DATA_DIR):
        raise Refused(
            Code.INVALID, "That is in the site’s own data folder, so it would be lost with the data."
        )
    served = [each.location for finder in get_finders() for each in getattr(finder, "storages", {}).values()]
    if any(_is_within(own, each) for each in (*served, PICTURES_DIR.parent)):
        raise Refused(Code.INVALID, "The site shows that folder’s files to everyone. Choose a private one.")


def _is_within(path: Path, folder: Path) -> bool:
    """The disk is asked, as links and capital letters give one folder many names."""
    real = Path(os.path.realpath(path))
    return os.path.isdir(folder) and any(
        each.exists() and each.samefile(folder) for each in (real, *real.parents)
    )


def _missed(second: SecondFolder) -> list[tuple[Path, datetime]]:
    oldest_first = sorted((dated("nightly") | dated("backup")).items(), key=lambda each: each[1])
    if second.newest > _now():  # The clock was ahead.
        return oldest_first[-1:]
    return [(path, made) for path, made in oldest_first if made > second.newest]


def _copy(backup: Path, made: datetime, folder: Path) -> Path:
    """The copy is read back before it gets its name, so it appears whole or not at all."""
    if shutil.disk_usage(folder).free < backup.stat().st_size:
        raise OSError(errno.ENOSPC, "No room")
    occasion = f"bowling-{_site_mark()}"
    with scratch_dir(folder) as work:
        draft = work / "draft"
        draft.touch(mode=0o600)
        with backup.open("rb") as source, draft.open("wb") as target:
            shutil.copyfileobj(source, target)
            target.flush()
            os.fsync(target.fileno())
        if sha256(draft) != sha256(backup):
            raise OSError(errno.EIO, "The copy came out damaged")
        copy = draft.replace(folder / f"{new_name(occasion, made)}.zip")
    prune(occasion, folder)
    return copy


def _site_mark() -> str:
    """Names this site's copies, which are all that it prunes.

    It is another on another computer, in a new database, and once the oldest account or league has gone.
    """
    if not _COMPUTER.read():
        _COMPUTER.write(new_secret())
    beginnings = [
        MigrationRecorder.Migration.objects.order_by("pk").values_list("applied").first(),
        User.objects.order_by("pk").values_list("date_joined").first(),
        League.objects.order_by("pk").values_list("pk").first(),
    ]
    return hashlib.sha256(json.dumps([_COMPUTER.read(), beginnings], default=str).encode()).hexdigest()[:8]


def _cause(error: OSError) -> str:
    if isinstance(error, FileNotFoundError):
        return "The folder is not there. Plug its drive in, or choose the folder again."
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return "There is no room for it."
    if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        return "The site is not allowed to write there."
    return f"{error.strerror or error}."


def _store(second: SecondFolder) -> None:
    SECOND_FOLDER.write(json.dumps(second, default=str))


def _turn() -> FileLock:
    return FileLock(settings.DATA_DIR / "second_folder.lock")


def _now() -> datetime:
    return datetime.now(UTC)
