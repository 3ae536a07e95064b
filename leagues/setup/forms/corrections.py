"""The cells of one line of a sheet, to be put right without editing its source."""

from collections.abc import Mapping
from typing import Any

from django import forms

from leagues.models.players import NAME_LENGTH
from leagues.rules.names import one_line
from leagues.setup.sheets.values import LEAVE_OUT, SUBSTITUTES, SheetLine


def is_corrected(line: SheetLine, answers: Mapping[str, str]) -> bool:
    return any(line.cell_key(role) in answers for role in line.labels)


class Correction(forms.Form):
    """It is never bound. The reader judges what was typed, and stops at the line again if it must."""

    prefix = "cell"

    def __init__(self, line: SheetLine, answers: Mapping[str, str]) -> None:
        super().__init__()
        self.line, self._answers = line, answers
        self.is_corrected = is_corrected(line, answers)
        for role, label in line.labels.items():
            self.fields[role] = forms.CharField(
                label=label,
                initial=answers.get(line.cell_key(role), line.cells.get(role, "")),
                required=False,
                max_length=NAME_LENGTH,
                widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false"}),
            )
        if {"name", "team"} <= self.fields.keys():
            self.fields["team"].help_text = f"Another team’s name moves them. So does {SUBSTITUTES}."
            self.fields["team"].widget.attrs["list"] = "sheet-teams"

    def answers_in(self, data: Mapping[str, Any]) -> dict[str, str]:
        """All the answers, after one of its buttons."""
        line, answers = self.line, dict(self._answers)
        match data.get("correction"):
            case "leave":
                answers[line.question_key] = LEAVE_OUT
            case "undo":
                for key in (line.question_key, *map(line.cell_key, line.labels)):
                    answers.pop(key, None)
            case "save":
                for field in self:
                    typed = one_line(data.get(field.html_name, field.initial))[:NAME_LENGTH]
                    if typed != one_line(field.initial)[:NAME_LENGTH]:
                        answers[line.cell_key(field.name)] = typed
                        # What was agreed to was the line as it was.
                        answers.pop(line.question_key, None)
        return answers
