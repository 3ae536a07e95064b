"""A form whose entries may raise questions, which come back as more of its fields."""

from collections.abc import Sequence
from typing import Any

from django import forms

from leagues.setup.sheets.values import digest
from leagues.tables.faults import InvalidSheet
from leagues.tables.questions import Questions
from leagues.tournaments.rules.entering import NewEntry
from leagues.web.questions import Asked, add_questions, answers_to

MOST_QUESTIONS = 2500
_MOST_RADIOS = 5


class AskingForm(forms.Form):
    """Nothing should be stored until it `is_settled`."""

    def __init__(self, data: Any = None, files: Any = None, **options: Any) -> None:
        super().__init__(
            None if data is None else data.copy(), files, use_required_attribute=False, **options
        )
        self.entries: Sequence[NewEntry] = []
        self.warnings: Sequence[str] = []
        self.asked: list[Asked] = []

    def clean(self) -> None:
        if not self.errors:
            self.ask()

    def read(self, questions: Questions) -> None:
        """Set `entries` and `warnings`."""
        raise NotImplementedError

    def ask(self) -> None:
        """An answer can raise further questions, which the page may have answered too."""
        answers: dict[str, str] = {}
        while True:
            questions, refusal = Questions(answers), None
            try:
                self.read(questions)
            except InvalidSheet as error:
                refusal = error
            if (given := answers | answers_to(questions, self.data)) == answers:
                break
            answers = given
        if len(list(questions)) > MOST_QUESTIONS:
            raise forms.ValidationError(f"This raises over {MOST_QUESTIONS:,} questions, so split it.")
        for question in sorted(questions, key=lambda each: bool(each.reading)):
            is_short = len(question.choices) <= _MOST_RADIOS
            self.asked += add_questions(self, [question], suggests=True, as_radios=is_short)
            self.data[self.asked[-1].field.name] = question.reading  # type: ignore[index]
        if refusal:
            raise refusal

    @property
    def is_answered(self) -> bool:
        """A suggestion counts only once the page has shown it and sent it back."""
        return all(each.question.answer for each in self.asked)

    @property
    def mark(self) -> str:
        """Of what the page shows as read."""
        return digest([self.entries, self.warnings])

    @property
    def is_as_shown(self) -> bool:
        return bool(self.data.get("read") == self.mark)

    @property
    def has_unseen_warnings(self) -> bool:
        return bool(self.warnings) and not self.is_as_shown

    @property
    def is_settled(self) -> bool:
        return self.is_answered and not self.has_unseen_warnings
