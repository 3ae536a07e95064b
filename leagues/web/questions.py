"""A reader's questions, as the fields of a form."""

import hashlib
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from django import forms
from django.utils.text import capfirst

from leagues.tables.questions import Question

_PREFIX = "answer-"


class Asked(NamedTuple):
    question: Question
    field: forms.BoundField


def add_questions(
    form: forms.Form, questions: Iterable[Question], *, suggests: bool = False, as_radios: bool = False
) -> list[Asked]:
    """Give the form a field for each. If it `suggests`, the usual reading is already chosen."""
    asked = []
    for question in questions:
        chosen = question.reading if suggests else question.answer
        name = _field_name(question.key)
        form.fields[name] = forms.ChoiceField(
            label=capfirst(question.text),
            help_text=question.hint,
            choices=[*[("", "Choose…")] * (not chosen and not as_radios), *question.choices.items()],
            widget=forms.RadioSelect if as_radios else None,
            initial=chosen,
            required=False,
        )
        asked.append(Asked(question, form[name]))
    return asked


def answers_to(questions: Iterable[Question], data: Mapping[str, Any]) -> dict[str, str]:
    """What a posted form says to these questions, by their keys."""
    sent = ((question, data.get(_field_name(question.key), "")) for question in questions)
    return {question.key: answer for question, answer in sent if answer in question.choices}


def _field_name(key: str) -> str:
    return _PREFIX + hashlib.sha256(key.encode(errors="replace")).hexdigest()[:16]
