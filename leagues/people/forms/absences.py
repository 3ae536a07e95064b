import datetime
from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict

from leagues.models.players import NAME_LENGTH
from leagues.people.rules.places import Place, Places
from leagues.rules.facts import RegistrationFacts
from leagues.rules.settings import MAX_SCORE
from leagues.rules.wording.lineups import with_average
from leagues.setup.services.rosters import NewSubstitute


class PlaceForm(forms.Form):
    """Names a bowler and a night, and who acts on their place. The service says what is wrong with them."""

    bowler = forms.IntegerField(error_messages={"required": "Choose a bowler."})
    date = forms.DateField(label="Night", error_messages={"required": "Choose a night."})
    substitute = forms.IntegerField(required=False)
    shown = forms.IntegerField(required=False)
    new_name = forms.CharField(label="Name", max_length=NAME_LENGTH, required=False)
    new_average = forms.IntegerField(label="Average", min_value=0, max_value=MAX_SCORE, required=False)

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("new_name") and data.get("substitute") not in (None, data.get("shown")):
            self.add_error("new_name", "Choose a substitute from the list or name a new one, not both.")
        if data.get("new_average") is not None and not data.get("new_name"):
            self.add_error("new_name", "Enter the new substitute’s name.")

    @property
    def named(self) -> int | NewSubstitute | None:
        data = self.cleaned_data
        return (
            NewSubstitute(data["new_name"], data["new_average"]) if data["new_name"] else data["substitute"]
        )


class MarkOutForm(forms.Form):
    """The choices for marking someone out. A `PlaceForm` reads what it sends."""

    def __init__(self, places: Places, bowlers: Sequence[RegistrationFacts], initial: QueryDict) -> None:
        super().__init__(initial=initial.dict())
        teams: dict[str, list[tuple[int, str]]] = {}
        nights: dict[datetime.date, str] = {}
        for team in places.season.teams.values():
            own = [(each.player, each.name) for each in bowlers if each.team == team.id]
            for night in places.coming_nights(team.id) if own else ():
                teams[f"{team.number} · {team.name}"] = own
                nights.setdefault(
                    night.date, f"{night.date:%a} {night.date.day} {night.date:%b}, week {night.week.number}"
                )
        self.everyone = [bowler for own in teams.values() for bowler in own]
        self.fields["bowler"] = forms.ChoiceField(choices=[("", "Choose a bowler"), *teams.items()])
        self.fields["date"] = forms.ChoiceField(label="Night", choices=sorted(nights.items()))


class SubstituteForm(forms.Form):
    """The choices for one place, each with their average. A `PlaceForm` reads what it sends."""

    substitute = forms.ChoiceField()
    new_name = PlaceForm.base_fields["new_name"]
    new_average = PlaceForm.base_fields["new_average"]

    def __init__(self, places: Places, place: Place) -> None:
        super().__init__(auto_id=f"%s_{place.absence.id}", initial={"substitute": place.absence.substitute})
        groups: dict[str, list[Any]] = {"Reserves": [], "Substitutes": [], "From other teams": []}
        for each in places.candidates(place):
            group = (
                "Reserves"
                if each.team == place.team.id
                else "From other teams"
                if each.team
                else "Substitutes"
            )
            groups[group].append(
                (each.player, with_average(each.name, places.average_for(place, each.player)))
            )
        choices = [("", "Nobody yet"), *((group, own) for group, own in groups.items() if own)]
        self.fields["substitute"] = forms.ChoiceField(choices=choices, required=False)
