"""Contact details, as a secretary types a team's and as a bowler types their own."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from leagues.models import Team
from leagues.models.people import PHONE_LENGTH
from leagues.people.queries.contacts import Group, Person
from leagues.people.rules.phones import is_phone
from leagues.people.services.contacts import Edit
from leagues.rules.masks import short_name
from leagues.rules.names import one_line
from leagues.web.submissions import EditForm

_DETAILS = ("email", "phone", "is_shared", "will_substitute")


class EmailField(forms.EmailField):
    def __init__(self, **options: Any) -> None:
        super().__init__(label="Email", required=False, max_length=254, **options)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").lower()


class PhoneField(forms.CharField):
    widget = forms.TelInput

    def __init__(self, **options: Any) -> None:
        super().__init__(label="Phone", required=False, max_length=PHONE_LENGTH, **options)

    def to_python(self, value: Any) -> str:
        return one_line(super().to_python(value) or "")

    def validate(self, value: str) -> None:
        if value and not is_phone(value):
            raise ValidationError("Enter one phone number, such as 555-010-0123 or +44 20 7946 0123.")


class _DetailsForm(EditForm):
    def _edit(self, name: str) -> Edit:
        field = self[name]
        shown = self.data.get(field.html_initial_name)
        # Exactly as it was shown, since cleaning may respell what was stored by other means.
        was = field.field.to_python(shown) if isinstance(field.field, forms.BooleanField) else shown or ""
        return Edit(was, self.cleaned_data[name])


class TeamContactsForm(_DetailsForm):
    def __init__(self, data: Any, *, group: Group) -> None:
        super().__init__(data)
        self.group = group
        if group.team:
            self.fields["captain"] = forms.TypedChoiceField(
                choices=[("", "None"), *((each.player.pk, each.player.name) for each in group.people)],
                coerce=int,
                empty_value=None,
                required=False,
                initial=next((each.player.pk for each in group.people if each.is_captain), ""),
            )
        for person in group.people:
            fields = (
                EmailField(),
                PhoneField(),
                forms.BooleanField(label="Captains may see these", required=False),
                forms.BooleanField(label="Will substitute", required=False),
            )
            for name, field in zip(_DETAILS, fields, strict=True):
                field.initial = getattr(person.contact, name)
                field.widget.attrs["autocomplete"] = "off"
                self.fields[f"{name}-{person.player.pk}"] = field

    def rows(self) -> Iterator[tuple[Person, list[forms.BoundField]]]:
        for person in self.group.people:
            yield person, [self[f"{name}-{person.player.pk}"] for name in _DETAILS]

    def edits(self) -> dict[int, dict[str, Edit]]:
        edits: dict[int, dict[str, Edit]] = {}
        for key in (key for key in self.changed_data if key != "captain"):
            name, player = key.split("-")
            edits.setdefault(int(player), {})[name] = self._edit(key)
        return edits

    def captains(self) -> dict[Team, int | None]:
        team = self.group.team
        return {team: self.cleaned_data["captain"]} if team and "captain" in self.changed_data else {}


class OwnDetailsForm(_DetailsForm):
    email = EmailField()
    phone = PhoneField(help_text="The league’s secretaries see your email and phone.")
    is_shared = forms.BooleanField(label="Let the captains see my email and phone", required=False)
    will_substitute = forms.BooleanField(label="Tell me when a team needs a substitute", required=False)
    stops_mail = forms.BooleanField(label="Stop this league’s mail to me", required=False)
    asks_privacy = forms.BooleanField(required=False)

    def __init__(self, data: Any, *, person: Person) -> None:
        player, contact = person.player, person.contact
        initial = {name: getattr(contact, name) for name in _DETAILS}
        initial |= {"stops_mail": bool(contact.unsubscribed_at), "asks_privacy": player.asks_privacy}
        super().__init__(data, initial=initial, auto_id=f"id_%s_{player.pk}")
        self.person, privacy = person, self.fields["asks_privacy"]
        privacy.label = f"Show me as “{short_name(player.name)}” to people outside the league"
        if player.is_junior:
            privacy.help_text = "You are a junior, so you are shown that way whether or not this is ticked."

    def edits(self) -> dict[str, Edit]:
        return {name: self._edit(name) for name in self.changed_data}
