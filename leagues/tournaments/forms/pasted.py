"""A pasted or uploaded list of entries, how it was read, and the questions that it leaves."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django import forms
from django.utils.text import capfirst

from leagues.exchange.forms import encoding_field
from leagues.people.forms.contact_lists import text_of
from leagues.tables.faults import Fault, InvalidSheet
from leagues.tables.questions import Questions
from leagues.tables.rows import Row
from leagues.tournaments.formats.entry_columns import MAX_ROWS
from leagues.tournaments.formats.entry_lists import read_entries
from leagues.tournaments.forms.asking import AskingForm
from leagues.tournaments.rules.entering import NewEntry
from leagues.tournaments.rules.facts import EventFacts
from leagues.tournaments.rules.recognising import Reach, Recognised, without_repeats

_MOST_CHARACTERS = 600_000
_FAULTS_SHOWN = 20


class ReadEvent(NamedTuple):
    name: str
    entries: Sequence[tuple[NewEntry, str]]
    """Each with its squad's name."""


class PastedEntries(AskingForm):
    """It can share a page's `<form>` with others, and needs no stored tournament.

        reach = reach_of(request.user, device_of(request))
        pasted = PastedEntries(posted(request), request.FILES, events=facts.events, reach=reach)
        if pasted.is_valid() and pasted.is_settled:
            ...  # Inside a write: add_entries(write, tournament, pasted.entries)

    A page includes `tournaments/pasted_box.html` and `tournaments/pasted_reading.html`, with `pasted`.
    Rows go into the first of the `events`, or those that are `chosen`, unless they name their own.
    With `required=False`, an empty box is valid and gives no entries.
    """

    text = forms.CharField(
        label="Entries",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 10, "spellcheck": "false", "wrap": "off", "autocomplete": "off"}),
        help_text="One bowler on each line, with any average: Ann Lee 163. Or paste a spreadsheet’s cells.",
    )
    file = forms.FileField(label="Or choose a file", required=False, help_text="A workbook, CSV or text.")
    encoding = encoding_field()

    def __init__(
        self,
        data: Any = None,
        files: Any = None,
        *,
        events: Sequence[EventFacts],
        reach: Reach,
        chosen: Sequence[EventFacts] | None = None,
        required: bool = True,
    ) -> None:
        super().__init__(data, files if data else None)
        self.events, self._reach, self._is_required = events, reach, required
        self.chosen = events[:1] if chosen is None else chosen
        self.left_out: Sequence[Row] = ()

    def clean(self) -> None:
        if self.errors:
            return
        file, text = self.cleaned_data["file"], self.cleaned_data["text"]
        try:
            if file:  # It becomes text in the box, where it can be put right.
                text = text_of(file, encoding=self.cleaned_data["encoding"], max_rows=MAX_ROWS)
            if len(text) > _MOST_CHARACTERS:
                raise forms.ValidationError(f"The list can have at most {_MOST_CHARACTERS:,} characters.")
            self.data["text"] = self._text = text  # type: ignore[index]
            if text.strip():
                self.ask()
            elif file or self._is_required:
                raise forms.ValidationError(
                    "This file is empty." if file else "Paste a list, or choose a file."
                )
        except InvalidSheet as error:
            raise forms.ValidationError(_told(error.faults)) from None

    def read(self, questions: Questions) -> None:
        self.entries, self.warnings = [], []
        entries, self.left_out = read_entries(self._text, self.chosen, self.events, questions)
        found = Recognised(entries, self._reach, questions)
        self.entries, self.warnings = without_repeats(self.events, found.entries, questions), found.warnings

    @property
    def has_unseen_warnings(self) -> bool:
        return bool(self.warnings or self.left_out) and not self.is_as_shown

    def by_event(self) -> list[ReadEvent]:
        read = []
        for event in self.events:
            squads = {squad.key: squad.name for squad in event.squads}
            if own := [
                (each, squads.get(each.squad, "")) for each in self.entries if each.event == event.key
            ]:
                read.append(ReadEvent(event.name, own))
        return read


def _told(faults: Sequence[Fault]) -> list[str]:
    told = [
        f"{capfirst(str(each._replace(message=each.without_options)))}." for each in faults[:_FAULTS_SHOWN]
    ]
    return told + [f"And {len(faults) - _FAULTS_SHOWN} more."] * (len(faults) > _FAULTS_SHOWN)
