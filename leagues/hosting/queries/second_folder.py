"""The folder off this disk that gets a copy of each backup: which it is, and where one could be."""

import json
import os
import string
import sys
from contextlib import suppress
from datetime import datetime
from glob import glob
from pathlib import Path
from typing import NamedTuple

from bowlingsite.computer import Choice

SECOND_FOLDER = Choice("second_folder")
_SYNCED = (
    "Dropbox*",
    "OneDrive*",
    "Google Drive",
    "My Drive",
    "iCloudDrive",
    "Nextcloud",
    "Library/CloudStorage/Dropbox*",
    "Library/CloudStorage/OneDrive*",
    "Library/CloudStorage/GoogleDrive*/My Drive",
    "Library/Mobile Documents/com~apple~CloudDocs",
)
_MOUNTS = ("/Volumes/*", "/media/*", "/media/*/*", "/run/media/*/*", "/mnt/*")
_LETTERS = string.ascii_uppercase[3:]


class SecondFolder(NamedTuple):
    """Its last backup was made at `newest` and came at `copied`. `fault` is why it has no later one."""

    path: Path
    copied: datetime
    newest: datetime
    fault: str = ""


def second_folder() -> SecondFolder | None:
    """This does not look at the folder itself, which may be slow to answer."""
    try:
        path, copied, newest, fault = json.loads(SECOND_FOLDER.read())
        return SecondFolder(Path(path), datetime.fromisoformat(copied), datetime.fromisoformat(newest), fault)
    except (ValueError, TypeError):
        return None


def likely_folders() -> list[Path]:
    """The synced folders and other drives that this computer has now."""
    synced: list[Path] = []
    with suppress(OSError, RuntimeError):  # A service's account may have no home.
        synced += (path for pattern in _SYNCED for path in sorted(Path.home().glob(pattern)))
    return [path for path in (*synced, *_drives()) if os.path.isdir(path) and os.access(path, os.W_OK)]


def _drives() -> list[Path]:
    if sys.platform == "win32":
        drives = [Path(f"{letter}:\\") for letter in _LETTERS]
        # Google's drive takes files only in this folder.
        return [drive / "My Drive" if os.path.isdir(drive / "My Drive") else drive for drive in drives]
    return [Path(path) for pattern in _MOUNTS for path in sorted(glob(pattern)) if os.path.ismount(path)]
