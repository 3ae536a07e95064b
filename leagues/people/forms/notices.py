from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from leagues.models.notices import NOTICE_LENGTH
from leagues.rules.names import one_line
from leagues.rules.wording.dates import PLAUSIBLE_YEARS
from leagues.web.submissions import EditForm
from leagues.web.widgets import DatePicker

_MOST_LINES = 12


class NoticeForm(EditForm):
    text = forms.CharField(label="Notice", max_length=NOTICE_LENGTH, widget=forms.Textarea({"rows": 4}))
    until = forms.DateField(label="Show it until the end of", widget=DatePicker())
    mail = forms.BooleanField(
        label="Mail it now", required=False, help_text="To the bowlers, and to those who get the reports."
    )

    def __init__(self, data: Any, *, is_public: bool, can_mail: bool, **options: Any) -> None:
        super().__init__(data, **options)
        readers = "The league is public, so anyone can read it. " * is_public
        self.fields["text"].help_text = f"{readers}Up to {NOTICE_LENGTH:,} characters."
        # If mail went off after the page was made, a tick must be refused and not ignored.
        if not (can_mail or (data and "mail" in data)):
            del self.fields["mail"]

    def clean_text(self) -> str:
        lines = [one_line(line) for line in self.cleaned_data["text"].splitlines()]
        if len(lines) > _MOST_LINES:
            raise ValidationError(f"A notice can have at most {_MOST_LINES} lines.")
        if not any(lines):
            raise ValidationError("Type the notice.")
        return "\n".join(lines).strip()

    def clean_until(self) -> Any:
        if self.cleaned_data["until"].year not in PLAUSIBLE_YEARS:
            raise ValidationError("Check the year.")
        return self.cleaned_data["until"]
