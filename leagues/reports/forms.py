import re

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.http import QueryDict

from leagues.models import League, Season
from leagues.models.players import NAME_LENGTH
from leagues.models.seasons import ASSOCIATION_NUMBER_LENGTH, PARTICULARS
from leagues.reports.queries import without_a_number
from leagues.rules.names import one_line
from leagues.web.submissions import EditForm

_MOST_FAULTS_SHOWN = 10
_LONGEST_ADDRESS = 254
_MOST_MESSAGE_LINES = 40
_MOST_NUMBERS = 1000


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
    compact = forms.BooleanField(
        label="Compact sheet",
        required=False,
        help_text="The PDF’s rosters stand two across, in smaller type.",
    )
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


class _OneLineField(forms.CharField):
    def to_python(self, value: object) -> str:
        return one_line(super().to_python(value) or "")


class ParticularsForm(EditForm):
    def __init__(self, data: QueryDict | None, *, season: Season) -> None:
        super().__init__(data, initial={name: getattr(season, name) for name in PARTICULARS})
        for name, label in PARTICULARS.items():
            longest = ASSOCIATION_NUMBER_LENGTH if name == "certification_number" else NAME_LENGTH
            self.fields[name] = _OneLineField(label=label, required=False, max_length=longest)


class NumbersForm(forms.Form):
    """A box for each bowler who has no association number."""

    def __init__(self, data: QueryDict | None, *, season: Season) -> None:
        super().__init__(data)
        bowlers = without_a_number(season)
        self.missing = len(bowlers)
        bowlers = bowlers[:_MOST_NUMBERS]
        if data:
            # What was typed for someone who has had a number since must be refused, not dropped.
            others = season.registrations.select_related("player", "team")
            bowlers += [each for each in others if data.get(_box(each.player_id)) and each not in bowlers]
        self._players = [each.player_id for each in bowlers]
        for each in bowlers:
            self.fields[_box(each.player_id)] = _OneLineField(
                label=str(each),
                help_text=str(each.team or "Substitute"),
                required=False,
                max_length=ASSOCIATION_NUMBER_LENGTH,
                widget=forms.TextInput({"autocomplete": "off"}),
            )

    @property
    def numbers(self) -> dict[int, str]:
        """Those that were typed, by player id."""
        return {player: number for player in self._players if (number := self.cleaned_data.get(_box(player)))}

    def clean(self) -> None:
        if not (self.errors or self.numbers):
            raise ValidationError("Type at least one number.")


def _box(player: int) -> str:
    return f"number-{player}"


class TrialMailForm(forms.Form):
    address = forms.EmailField(label="Send it to", max_length=254)
