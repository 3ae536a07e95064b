"""What a reader asks when a file or a pasted text could mean two things."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from leagues.rules.names import spaceless_key


class Question(NamedTuple):
    """`choices` gives each answer its label. `usual` is the reading taken while there is no `answer`."""

    key: str
    text: str
    choices: Mapping[str, str]
    answer: str = ""
    usual: str = ""
    hint: str = ""

    @property
    def reading(self) -> str:
        return self.answer or self.usual


class Questions:
    """Gathers one reading's questions, each once. `answers` are by key, in any case or spacing."""

    def __init__(self, answers: Mapping[str, str]) -> None:
        self._answers = {spaceless_key(key): answer for key, answer in answers.items()}
        self._asked: dict[str, Question] = {}

    def __iter__(self) -> Iterator[Question]:
        return iter(self._asked.values())

    def ask(self, key: str, text: str, choices: Mapping[str, str], usual: str = "", hint: str = "") -> str:
        """The reading to go on with, or nothing. Asked again with no usual reading, it loses its own."""
        if key not in self._asked or (self._asked[key].usual and not usual):
            answer = self._answers.get(spaceless_key(key), "")
            self._asked[key] = Question(key, text, choices, answer if answer in choices else "", usual, hint)
        return self._asked[key].reading
