"""What a visitor types to sign up."""

from collections.abc import Sequence
from typing import Any

from django import forms

from leagues.models import SignUp
from leagues.models.players import NAME_LENGTH
from leagues.models.sign_ups import NOTE_LENGTH
from leagues.people.forms.contacts import EmailField, PhoneField
from leagues.people.rules.sign_ups import MOST_RESERVES, Applicant
from leagues.rules.names import is_vacancy, one_line, spaceless_key
from leagues.rules.settings import MAX_SCORE
from leagues.setup.sheets.values import SUBSTITUTES


class LineField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return one_line(super().to_python(value) or "")


class TeamNameField(LineField):
    def __init__(self, **options: Any) -> None:
        super().__init__(label="Team name", max_length=NAME_LENGTH, **options)

    def validate(self, value: str) -> None:
        super().validate(value)
        if spaceless_key(value) == spaceless_key(SUBSTITUTES):
            raise forms.ValidationError("That name is kept for the league’s substitutes. Choose another.")


def average_field() -> forms.IntegerField:
    return forms.IntegerField(
        label="Average",
        min_value=1,
        max_value=MAX_SCORE,
        required=False,
        widget=forms.NumberInput({"inputmode": "numeric"}),
        error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), f"From 1 to {MAX_SCORE}."),
    )


def note_field(reader: str) -> LineField:
    return LineField(
        label=f"A note for the {reader}",
        max_length=NOTE_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text=f"Optional. Up to {NOTE_LENGTH} characters.",
    )


class ApplicantForm(forms.Form):
    """One bowler. The first is whoever signs up, who must be reachable. The others can be left empty."""

    name = LineField(label="Full name", max_length=NAME_LENGTH, error_messages={"required": "Enter a name."})
    average = average_field()
    email = EmailField()
    phone = PhoneField()
    is_junior = forms.BooleanField(label="Under 18", required=False)
    asks_privacy = forms.BooleanField(label="Show me as “Ann L.” outside the league", required=False)
    is_shared = forms.BooleanField(label="Captains may see my email and phone", required=False)

    def __init__(self, data: Any, *, number: int) -> None:
        self.number, self.is_first = number, number == 1
        super().__init__(
            data, prefix=f"bowler{number}", empty_permitted=not self.is_first, use_required_attribute=False
        )
        for name, filler in {"name": "name", "email": "email", "phone": "tel"}.items():
            self.fields[name].widget.attrs["autocomplete"] = filler if self.is_first else "off"
        if not self.is_first:
            self.fields["asks_privacy"].label = "Show them as “Ann L.” outside the league"
            self.fields["is_shared"].label = "They agree that captains see these details"

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if is_vacancy(name):
            raise forms.ValidationError("Enter a bowler’s name. Leave an open place empty.")
        return name

    def clean(self) -> None:
        if self.is_first and not any(self.cleaned_data.get(way, True) for way in ("email", "phone")):
            self.add_error("email", "Give an email address or a phone number, so that you can be reached.")

    @property
    def has_details(self) -> bool:
        return any(field.value() for field in self if field.name not in ("name", "average", "is_junior"))


def check_applicants(whole: forms.Form, bowlers: Sequence[ApplicantForm]) -> None:
    """The last step in cleaning a form that has these bowlers."""
    names = set()
    for form in bowlers:
        if form.is_valid() and form.cleaned_data:
            name = spaceless_key(form.cleaned_data["name"])
            if name in names:
                form.add_error("name", "This name is here twice. For two people, add an initial or “Jr.”")
            names.add(name)
    if whole.errors or any(form.errors for form in bowlers):
        whole.add_error(None, "Nothing is sent yet. Check what is marked below.")


class SignUpForm(forms.Form):
    """In singles, a bowler signs up as a team of one, which takes their name."""

    team_name = TeamNameField(error_messages={"required": "Give your team a name."})
    note = note_field("secretary")

    def __init__(self, data: Any, *, kind: str, team_size: int) -> None:
        super().__init__(data, use_required_attribute=False)
        self.kind, self.is_team = kind, kind == SignUp.Kind.TEAM and team_size > 1
        if not self.is_team:
            del self.fields["team_name"]
        places = team_size + MOST_RESERVES if self.is_team else 1
        self.bowlers = [ApplicantForm(data, number=number) for number in range(1, places + 1)]
        self.lineup, self.reserves = self.bowlers[:team_size], self.bowlers[team_size:]

    def clean(self) -> None:
        check_applicants(self, self.bowlers)

    @property
    def has_reserves(self) -> bool:
        return self.is_bound and any(form.has_changed() for form in self.reserves)

    def values(self) -> dict[str, Any]:
        bowlers = [Applicant(**form.cleaned_data) for form in self.bowlers if form.cleaned_data]
        return {**self.cleaned_data, "kind": self.kind, "bowlers": bowlers}
