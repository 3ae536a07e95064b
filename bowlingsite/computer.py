"""Choices that belong to this computer. They stay out of backups, as they would be wrong on another."""

from pathlib import Path

from django.conf import settings
from filelock import FileLock


class Choice:
    """A line of text in a file of its own in the data folder. With no file, it is empty."""

    def __init__(self, name: str) -> None:
        self._name = name

    @property
    def _path(self) -> Path:
        return Path(settings.DATA_DIR, self._name)

    def read(self) -> str:
        try:
            return self._path.read_text(encoding="utf-8").strip()
        except FileNotFoundError:
            return ""

    def write(self, text: str) -> None:
        draft = self._path.with_suffix(".new")
        with FileLock(self._path.with_name("choices.lock")):  # A double tap would share the draft.
            draft.write_text(text, encoding="utf-8")
            draft.replace(self._path)
