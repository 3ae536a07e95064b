"""Squads and lanes, as a director sets them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict

from leagues.tournaments.rules.facts import MAX_LANE, EntryFacts, EventFacts, TournamentFacts
from leagues.tournaments.services.lanes import Start
from leagues.web.submissions import EditForm


class AssignForm(forms.Form):
    """The page brings the seed, so the draw that was asked about is the one that is stored."""

    action = forms.ChoiceField(choices=[(each, each) for each in ("in-order", "at-random", "rest")])
    seed = forms.IntegerField(min_value=0)


class EntryRow(NamedTuple):
    entry: EntryFacts
    name: str
    squad: forms.BoundField
    lane: forms.BoundField


class ByHandForm(EditForm):
    """A squad and a lane for each of these entries."""

    def __init__(
        self, data: QueryDict | None, facts: TournamentFacts, event: EventFacts, entries: Sequence[EntryFacts]
    ) -> None:
        super().__init__(data)
        self.entries = [(entry, facts.name_of(entry)) for entry in entries]
        squads = [("", "No squad"), *((squad.key, squad.name) for squad in event.squads)]
        for entry, name in self.entries:
            wrong = f"{name}: a lane is a whole number from 1 to {MAX_LANE}."
            self.fields[f"squad-{entry.id}"] = forms.ChoiceField(
                choices=squads,
                initial=entry.squad,
                required=False,
                error_messages={"invalid_choice": f"{name}: that squad has been removed."},
                widget=forms.Select({"aria-label": f"Squad of {name}"}),
            )
            self.fields[f"lane-{entry.id}"] = forms.IntegerField(
                min_value=1,
                max_value=MAX_LANE,
                initial=entry.lane,
                required=False,
                error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), wrong),
                widget=forms.NumberInput({"aria-label": f"Lane of {name}", "inputmode": "numeric"}),
            )

    def rows(self) -> list[EntryRow]:
        return [
            EntryRow(entry, name, self[f"squad-{entry.id}"], self[f"lane-{entry.id}"])
            for entry, name in self.entries
        ]

    def starts(self) -> dict[str, Start]:
        """Only what was changed on the page, so that it undoes nobody else's work."""
        found = {}
        for row in self.rows():
            if {row.squad.name, row.lane.name} & set(self.changed_data):
                squad = self._typed_or_stored(row.squad)
                is_lane_left = not squad and row.lane.name not in self.changed_data
                found[row.entry.code] = Start(
                    squad, None if is_lane_left else self._typed_or_stored(row.lane)
                )
        return found

    def _typed_or_stored(self, field: forms.BoundField) -> Any:
        return self.cleaned_data[field.name] if field.name in self.changed_data else field.initial


class StageSheetForm(forms.Form):
    """Who bowls on a stage's sheet, and in which round. A block has no rounds."""

    round = forms.IntegerField(min_value=1, required=False)

    def __init__(self, data: QueryDict, event: EventFacts) -> None:
        super().__init__(data)
        self.fields["entry"] = forms.MultipleChoiceField(choices=[(each.code, "") for each in event.entries])
