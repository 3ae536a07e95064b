import json
from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.text import capfirst

from leagues.exchange.forms import encoding_field
from leagues.exchange.spreadsheets import MAX_BYTES, InvalidSheet
from leagues.exchange.spreadsheets.reader import text_in
from leagues.moving.schedule_text import InvalidSchedule, PastedWeek, read_schedule
from leagues.rules.handicap_search import Candidate
from leagues.rules.season import SeasonResult
from leagues.rules.settings import MAX_WEEKS
from leagues.setup.forms.pasting import text_field
from leagues.setup.forms.schedule import date_field
from leagues.setup.sheets import MAX_CHARACTERS

_MOST_ROWS = 5000


class TheirSheetForm(forms.Form):
    """The old program's sheet, pasted or as a file. A file takes the place of the text."""

    text = text_field("Their standings and rosters", required=False)
    file = forms.FileField(
        label="Or a file",
        required=False,
        help_text="CSV, XLSX, XLS, ODS or text. It replaces the text above.",
    )
    encoding = encoding_field()

    def clean(self) -> None:
        if self.errors:
            return None
        if file := self.cleaned_data["file"]:
            try:
                if file.size > MAX_BYTES:
                    return self.add_error("file", f"This file is too big: the limit is {MAX_BYTES >> 20} MB.")
                self.cleaned_data["text"] = text_in(
                    file.read(), encoding=self.cleaned_data["encoding"], max_rows=_MOST_ROWS
                )
            except InvalidSheet as error:
                return self.add_error("file", f"{capfirst(error.faults[0].without_options)}.")
        text = self.cleaned_data["text"] = self.cleaned_data["text"].replace("\r\n", "\n").replace("\0", " ")
        if not text.strip():
            self.add_error("text", "Paste the sheet, or choose a file.")
        elif len(text) > MAX_CHARACTERS:
            self.add_error(
                "file" if file else "text",
                f"This is over {MAX_CHARACTERS:,} characters. Give only the standings and rosters.",
            )
        return None


class MoveSheetForm(TheirSheetForm):
    week = forms.IntegerField(
        label="The sheet is after week",
        min_value=1,
        max_value=MAX_WEEKS - 1,
        help_text="The last that was bowled.",
    )


class CompareForm(TheirSheetForm):
    def __init__(self, *args: Any, result: SeasonResult, **options: Any) -> None:
        super().__init__(*args, **options)
        first = min(result.weeks, default=1)
        self.weeks = range(max(first - 1, 1), max(result.last_week, first - 1, 1) + 1)
        self.fields["week"] = forms.TypedChoiceField(
            label="The sheet is after",
            coerce=int,
            choices=[(number, f"Week {number}") for number in reversed(self.weeks)],
        )


class HandicapForm(forms.Form):
    """Each choice carries its settings, so a page from before the sheet changed cannot pick another rule."""

    def __init__(self, data: Any, *, candidates: Sequence[Candidate]) -> None:
        super().__init__(data)
        self.fields["rule"] = forms.TypedChoiceField(
            coerce=json.loads,
            choices=[(self.value_of(each.settings), "") for each in candidates],
            error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose one of these rules."),
        )

    @staticmethod
    def value_of(settings: Mapping[str, Any]) -> str:
        return json.dumps(settings, sort_keys=True)


class PastedScheduleForm(forms.Form):
    """Once it is valid, `weeks` is what the text says."""

    prefix = "pasted"
    first_date = date_field("First night")
    text = text_field("Their schedule", max_length=MAX_CHARACTERS)

    def __init__(self, data: Any, *, first_week: int, teams: Mapping[int, str], initial: Any = None) -> None:
        super().__init__(data, initial=initial)
        self._first_week, self._teams = first_week, teams
        self.fields["first_date"].label = f"Date of week {first_week}"
        self.fields["text"].widget.attrs["rows"] = 8
        self.weeks: list[PastedWeek] = []

    def clean(self) -> None:
        if self.errors:
            return
        try:
            self.weeks = read_schedule(
                self.cleaned_data["text"],
                self._teams,
                first_week=self._first_week,
                first_date=self.cleaned_data["first_date"],
            )
        except InvalidSchedule as error:
            self.add_error("text", str(error))
