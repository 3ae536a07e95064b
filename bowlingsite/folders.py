"""Where the site finds its own files and keeps its data."""

import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NoReturn

from django.utils.functional import lazy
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
                    with changing_key(folder, secrets.token_urlsafe(50)):
                        pass
        return _read_key(path)
    except OSError as error:
        _give_up(folder, error)


def current_key(folder: Path) -> str:
    """The folder's key, read whenever it is used, so that every running process takes up a restored one."""
    known = secret_key(folder)

    def read() -> str:
        nonlocal known
        with suppress(OSError):
            known = _read_key(folder / KEY_FILE) or known
        return known

    return lazy(read, str)()


@contextmanager
def changing_key(folder: Path, key: str) -> Iterator[None]:
    """Put a key in place if the block succeeds. It is written first, so a full disk stops both."""
    draft = folder / f"{KEY_FILE}.new"
    draft.touch(mode=0o600)
    draft.write_text(key, encoding="utf-8")
    yield
    draft.replace(folder / KEY_FILE)


def _give_up(folder: Path, error: Exception) -> NoReturn:
    sys.exit(
        f"Cannot keep data in {folder} ({error}). Set BOWLING_DATA_DIR to a folder that you can write to."
    )


def _read_key(path: Path) -> str:
    return path.read_text(encoding="utf-8").strip() if path.exists() else ""
