"""Where the site finds its own files and keeps its data."""

import os
import secrets
import sys
from pathlib import Path
from typing import NoReturn

from filelock import FileLock
from platformdirs import user_data_path

KEY_FILE = "secret_key"
_PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries the templates, static files and manual inside the package; a checkout has them beside it.
IS_INSTALLED = (_PACKAGE_DIR / "templates").is_dir()
ASSETS_DIR = _PACKAGE_DIR if IS_INSTALLED else _PACKAGE_DIR.parent
PICTURES_DIR = ASSETS_DIR / "docs" / "pictures"


def usual_data_dir(program: Path) -> Path:
    if IS_INSTALLED:
        return user_data_path("bowlingsite", appauthor=False)
    if (program / ".git").exists() or (program / "data").exists():
        return program / "data"
    # An unzipped download is thrown away at the next upgrade, so its data lives elsewhere. Not in AppData,
    # where the Microsoft Store's Python sees a private copy, nor in Documents, which is often synced.
    return Path.home() / "Bowling Scorekeeper data"


def data_dir() -> Path:
    folder = Path(os.environ.get("BOWLING_DATA_DIR") or usual_data_dir(ASSETS_DIR)).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        _give_up(folder, error)
    return folder


def secret_key(folder: Path) -> str:
    """The folder's key, made on first use. Processes that start together all get the same one."""
    path = folder / KEY_FILE
    try:
        if not _read_key(path):
            with FileLock(folder / "key.lock"):
                if not _read_key(path):
                    write_key(folder, secrets.token_urlsafe(50))
        return _read_key(path)
    except OSError as error:
        _give_up(folder, error)


def write_key(folder: Path, key: str) -> None:
    draft = folder / f"{KEY_FILE}.new"
    draft.touch(mode=0o600)
    draft.write_text(key, encoding="utf-8")
    draft.replace(folder / KEY_FILE)


def _give_up(folder: Path, error: Exception) -> NoReturn:
    sys.exit(
        f"Cannot keep data in {folder} ({error}). Set BOWLING_DATA_DIR to a folder that you can write to."
    )


def _read_key(path: Path) -> str:
    return path.read_text(encoding="utf-8").strip() if path.exists() else ""
