"""The old program's sheet, pasted or as a file."""

from dataclasses import astuple
from typing import Any

from django import forms
from django.core import signing
from django.utils.text import capfirst

from leagues.exchange.forms import encoding_field
from leagues.models.players import NAME_LENGTH
from leagues.rules.names import one_line
from leagues.rules.season.replay import SeasonResult
from leagues.rules.settings import MAX_WEEKS
from leagues.setup.forms.leagues import LeagueForm
from leagues.setup.forms.pasting import Source, text_field
from leagues.setup.sheets.values import MAX_CHARACTERS, MAX_SHEET_ROWS
from leagues.tables.faults import InvalidSheet
from leagues.tables.pdf import MAX_PAGES
from leagues.tables.rows import MAX_BYTES
from leagues.tables.sources import as_json, read_file

_SALT = "compared sheet"
_LONGEST_FILE_NAME = 255
# Compressed, it must fit in the form that carries it.
_MOST_JSON = 2_000_000


class TheirSheetForm(forms.Form):
    """Once it is valid, `source` is the file or else the text. With neither, it is the one `kept`."""

    file = forms.FileField(
        label="Standings sheet",
        required=False,
        help_text=f"A PDF of up to {MAX_PAGES} pages, a saved web page, a workbook or text, "
        f"up to {MAX_BYTES >> 20} MB.",
    )
    text = text_field("Their standings and rosters", required=False)
    encoding = encoding_field()

    def __init__(self, data: Any = None, files: Any = None, *, kept: Source, **options: Any) -> None:
        super().__init__(data, files if data else None, **options)
        self.source = kept
        self.fields["text"].initial = kept.text
        self.fields["text"].widget.attrs["rows"] = 8

    def clean(self) -> None:
        if self.errors:
            return
        file, text = self.cleaned_data["file"], self.cleaned_data["text"]
        if file:
            try:
                read = read_file(
                    file.read(MAX_BYTES + 1), encoding=self.cleaned_data["encoding"], max_rows=MAX_SHEET_ROWS
                )
            except InvalidSheet as error:
                self.add_error("file", f"{capfirst(error.faults[0].without_options)}.")
                return
            name = one_line(file.name)[:_LONGEST_FILE_NAME]
            self.source = (
                Source(_tidied(read), "", name) if isinstance(read, str) else Source("", as_json(read), name)
            )
        elif text.strip() and _tidied(text) != self.source.text:
            self.source = Source(_tidied(text))
        if not (self.source.text.strip() or self.source.tables):
            self.add_error("file", "This file is empty." if file else "Choose a file, or paste the sheet.")
        elif len(self.source.text) > MAX_CHARACTERS or len(self.source.tables) > _MOST_JSON:
            self.add_error(
                "file" if file else "text", "This is too long. Give only the standings and rosters."
            )


def _tidied(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\0", " ")


class NewLeagueSheetForm(TheirSheetForm):
    name = forms.CharField(
        label="League name",
        max_length=NAME_LENGTH,
        required=False,
        help_text="Empty for the one on the sheet.",
    )
    time_zone = LeagueForm.base_fields["time_zone"]
    singles = forms.BooleanField(label="It is a singles league", required=False)


class WeekForm(forms.Form):
    week = forms.IntegerField(
        label="The sheet is after week",
        min_value=1,
        max_value=MAX_WEEKS - 1,
        required=False,
        help_text="The last week that was bowled.",
    )


class CompareForm(TheirSheetForm):
    """Nothing is stored, so the page carries a file's cells from one request to the next."""

    def __init__(self, data: Any = None, files: Any = None, *, result: SeasonResult, **options: Any) -> None:
        super().__init__(data, files, kept=options.pop("kept", None) or _carried_in(data or {}), **options)
        first = min(result.weeks, default=1)
        self.weeks = range(max(first - 1, 1), max(result.last_week, first - 1, 1) + 1)
        self.fields["week"] = forms.TypedChoiceField(
            label="The sheet is after",
            coerce=int,
            required=False,
            choices=[
                ("", "The week printed on it"),
                *((each, f"Week {each}") for each in reversed(self.weeks)),
            ],
        )

    @property
    def carried(self) -> str:
        return signing.dumps(astuple(self.source), salt=_SALT, compress=True) if self.source.tables else ""


def _carried_in(data: Any) -> Source:
    try:
        return Source(*signing.loads(data.get("carried", ""), salt=_SALT))
    except signing.BadSignature:
        return Source()
