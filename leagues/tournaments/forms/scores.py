"""What the director's grid and a stage's page send."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict

from leagues.nights.forms.recaps import typed_box
from leagues.nights.services.recaps import Typed
from leagues.rules.wording.phrases import counted
from leagues.tournaments.rules.proposals import Field, Proposal


def changed_boxes(data: QueryDict) -> dict[str, Typed]:
    """By their keys."""
    keys = (name.removeprefix("box-") for name in data if name.startswith("box-"))
    boxes = {key: typed_box(data, key) for key in keys}
    return {key: box for key, box in boxes.items() if box.text.strip() != box.shown_text}


class ConfirmForm(forms.Form):
    def __init__(self, data: QueryDict | None, proposal: Proposal) -> None:
        super().__init__(data)
        most = len(proposal.pairings)
        if proposal.fewest_rounds < most:
            self.fields["rounds"] = forms.IntegerField(
                initial=len(proposal.stage.pairings) or most,
                min_value=1,
                max_value=most,
                help_text="Choose fewer to stop before everyone has met.",
            )


class RollOffForm(forms.Form):
    """How the entries that are level for one division's last place finished. `names` are by code."""

    def __init__(
        self, data: QueryDict | None, field: Field, names: Mapping[str, str], ids: Mapping[str, int]
    ) -> None:
        super().__init__(data)
        self.places_open = field.places_open
        self._codes = {f"place-{ids[code]}": code for code in field.cut.level}
        self.level = " ".join(sorted(self._codes))
        for place, (name, code) in enumerate(self._codes.items(), 1):
            self.fields[name] = forms.IntegerField(
                label=names[code],
                min_value=1,
                max_value=len(self._codes),
                required=False,
                initial=None if field.cut.needs_roll_off else place,
            )

    def clean(self) -> dict[str, Any]:
        places = sorted(filter(None, self.cleaned_data.values()))
        if len(set(places)) < len(places):
            raise forms.ValidationError("Two entries have the same place. Roll off again until they differ.")
        if places[: self.places_open] != list(range(1, self.places_open + 1)):
            raise forms.ValidationError(f"Number the best {counted(self.places_open, 'place')}, from 1.")
        return self.cleaned_data

    def best_first(self) -> list[str]:
        order = sorted(self._codes, key=lambda name: self.cleaned_data[name] or len(self._codes) + 1)
        return [self._codes[name] for name in order]


class TieForm(forms.Form):
    number = forms.IntegerField()
    winner = forms.CharField(strip=False)
    loser = forms.CharField(strip=False)
