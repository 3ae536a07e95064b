"""The backup file: a ZIP of a manifest, the database and the secret key."""

import hashlib
import json
import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, is_zipfile

from django.core.management import CommandError

from bowlingsite.faults import storage_fault
from bowlingsite.folders import KEY_FILE

FORMAT = 1
DATABASE_FILES = {"sqlite": "bowling.sqlite3", "postgresql": "bowling.pgdump"}
LEFT_OUT = "leagues_mailpassword"
"""This table is in every archive, but its rows are in none."""
_MANIFEST = "manifest.json"
_LARGEST_MANIFEST = 1 << 20
_UNREADABLE = (BadZipFile, zlib.error, EOFError, KeyError, ValueError, TypeError, RuntimeError)


class TooNew(CommandError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} was made by a newer version of this program. Upgrade, then restore it.")


class Damaged(CommandError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is damaged, or is not a backup of this site. Nothing was changed.")


@dataclass(frozen=True, kw_only=True)
class Manifest:
    format: int = FORMAT
    created: str
    vendor: str
    migrations: list[str]
    sha256: str


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def write(path: Path, *, manifest: Manifest, database: Path, key: Path | None) -> None:
    path.touch(mode=0o600)
    with path.open("wb") as file:
        with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            archive.writestr(_MANIFEST, json.dumps(asdict(manifest), indent=2))
            archive.write(database, DATABASE_FILES[manifest.vendor])
            if key:
                archive.write(key, KEY_FILE)
        file.flush()
        os.fsync(file.fileno())


def unpack(path: Path, folder: Path) -> Manifest:
    """Put the database and any key in `folder`, having checked every byte."""
    with _opened(path) as archive:
        with archive.open(_MANIFEST) as file:
            fields = json.loads(file.read(_LARGEST_MANIFEST))
        if fields["format"] > FORMAT:
            raise TooNew(path)
        manifest = Manifest(**fields)
        database = DATABASE_FILES[manifest.vendor]
        if not {database} <= set(archive.namelist()) - {_MANIFEST} <= {database, KEY_FILE}:
            raise BadZipFile
        for member in archive.infolist():
            if member.filename != _MANIFEST:
                with archive.open(member) as packed, (folder / member.filename).open("wb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)
        if sha256(folder / database) != manifest.sha256:
            raise BadZipFile
    return manifest


def is_backup(path: Path) -> bool:
    if not is_zipfile(path):
        return False
    with _opened(path) as archive:
        return not set(DATABASE_FILES.values()).isdisjoint(archive.namelist())


@contextmanager
def _opened(path: Path) -> Iterator[ZipFile]:
    damaged = Damaged(path)
    try:
        with ZipFile(path) as archive:
            # No backup has another method, and each has its own errors, which a new Python adds to.
            if any(each.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for each in archive.infolist()):
                raise BadZipFile
            yield archive
    except _UNREADABLE as error:
        raise damaged from error
    except OSError as error:
        # A damaged offset shows as an OSError that names no file and blames no disk.
        if error.filename or storage_fault(error):
            raise
        raise damaged from error
