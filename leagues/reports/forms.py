import re

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from leagues.models import League
from leagues.web.submissions import EditForm

_MOST_FAULTS_SHOWN = 10
_LONGEST_ADDRESS = 254
_MOST_MESSAGE_LINES = 40


class ReportSettingsForm(EditForm):
    message = forms.CharField(
        label="Message from the secretary",
        required=False,
        max_length=2000,
        widget=forms.Textarea({"rows": 3}),
        help_text="It heads every report until you change or clear it.",
    )
    hour = forms.TypedChoiceField(
        label="Publish each night at", coerce=int, choices=[(hour, f"{hour:02}:00") for hour in range(24)]
    )
    paper = forms.ChoiceField(choices=League.Paper.choices)
    minimum_games = forms.IntegerField(
        min_value=0, max_value=999, help_text="For the high average and most improved lists."
    )

    def clean_message(self) -> str:
        lines = self.cleaned_data["message"].splitlines()
        if len(lines) > _MOST_MESSAGE_LINES:
            raise ValidationError(f"A message can have at most {_MOST_MESSAGE_LINES} lines.")
        return "\n".join(lines)


class RecipientsForm(forms.Form):
    addresses = forms.CharField(
        label="Add recipients",
        max_length=100_000,
        widget=forms.Textarea({"rows": 3, "spellcheck": "false", "autocapitalize": "none"}),
        help_text="Paste addresses from a message or a spreadsheet. Names beside them are ignored.",
    )

    def clean_addresses(self) -> list[str]:
        addresses, faults = [], []
        for number, line in enumerate(self.cleaned_data["addresses"].splitlines(), 1):
            words = [word for word in re.split(r'[\s,;<>()"\u200b\ufeff]+', line) if word]
            found = [word.removeprefix("mailto:").strip("'.") for word in words if "@" in word]
            addresses += found
            wrong = (
                [word for word in found if not _is_address(word)] if found or not words else [line.strip()]
            )
            faults += [f"Line {number}: “{word[:80]}” is not an email address." for word in wrong]
            if len(faults) >= _MOST_FAULTS_SHOWN:
                break
        if faults or not addresses:
            raise ValidationError([*faults[:_MOST_FAULTS_SHOWN]] or "Enter at least one email address.")
        return addresses


def _is_address(word: str) -> bool:
    try:
        validate_email(word)
    except ValidationError:
        return False
    return len(word) <= _LONGEST_ADDRESS


class TrialMailForm(forms.Form):
    address = forms.EmailField(label="Send it to", max_length=254)
