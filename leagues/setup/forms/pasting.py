"""A pasted text, and the questions that it raises."""

from collections.abc import Mapping
from typing import Any

from django import forms

from leagues.models import Season
from leagues.rules.settings import Rules
from leagues.setup.sheets import read_sheet
from leagues.setup.sheets.columns import COLUMN
from leagues.web.questions import add_questions, answered

_FAULTS_SHOWN, _QUESTIONS_SHOWN = 30, 300


def text_field(label: str, **options: Any) -> forms.CharField:
    widget = forms.Textarea({"rows": 14, "spellcheck": "false", "wrap": "off"})
    return forms.CharField(label=label, strip=False, widget=widget, **options)


class PasteForm(forms.Form):
    text = text_field("Teams and bowlers")

    def __init__(self, data: Any = None, *, season: Season) -> None:
        super().__init__(data)
        self.singles = Rules.from_dict(season.rules).team_size == 1


class Reading(forms.Form):
    """How a text was read, with a field for each question. It is never bound: `data` only gives answers."""

    def __init__(
        self,
        text: str,
        *,
        season: Season,
        data: Mapping[str, Any] | None = None,
        earlier: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__()
        singles = Rules.from_dict(season.rules).team_size == 1
        self.sheet, self.answers = answered(
            lambda answers: read_sheet(text, singles=singles, answers=answers), data or {}, earlier or {}
        )
        self.is_as_shown = (data or {}).get("shown", self.sheet.mark) == self.sheet.mark
        asked = add_questions(self, self.sheet.questions[:_QUESTIONS_SHOWN], suggests=True)
        self.columns = [each for each in asked if each.question.key.startswith(COLUMN)]
        self.others = [each for each in asked if not each.question.key.startswith(COLUMN)]
        self.needs_columns = any(not each.question.reading for each in self.columns)

    @property
    def faults(self) -> list[str]:
        more = len(self.sheet.faults) - _FAULTS_SHOWN
        return [*self.sheet.faults[:_FAULTS_SHOWN], *([f"And {more} more."] if more > 0 else [])]
