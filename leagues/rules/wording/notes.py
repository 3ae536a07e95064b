"""What a write says that it changed. The log keeps these as data, so that a revert can say the opposite."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

REVERT = "revert"


class Note(NamedTuple):
    """A sentence, or `text` followed by what a value `was` and is `now`."""

    text: str
    was: str | None = None
    now: str | None = None
    is_taken_back: bool = False
    outlasts_revert: bool = False

    def __str__(self) -> str:
        if self.was is None:
            return "Took back: " * self.is_taken_back + self.text
        return f"{self.text}{self.was} → {self.now}"

    def opposite(self) -> Self:
        if self.was is None:
            return self._replace(is_taken_back=not self.is_taken_back)
        return self._replace(was=self.now, now=self.was)

    def to_json(self) -> dict[str, Any]:
        return {name: value for name, value in self._asdict().items() if value not in (None, False)}


def changed(what: str, was: object, now: object) -> Note:
    return Note(f"{what}: ", str(was), str(now))


def in_sentences(action: str, notes: Sequence[Note]) -> list[str]:
    sentences = [str(note) for note in notes]
    return [f"Reverted. {sentences[0]}", *sentences[1:]] if action == REVERT and notes else sentences
