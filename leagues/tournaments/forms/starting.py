"""The one page that starts a tournament. Its paste is a form of its own."""

from collections.abc import Mapping
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.http import QueryDict
from django.utils import timezone

from leagues.money.forms.fields import CurrencyField
from leagues.tournaments.forms.events import LanesForm
from leagues.tournaments.forms.settings import BasicsForm
from leagues.tournaments.rules.facts import TournamentFacts
from leagues.tournaments.rules.presets import FIRST_SQUAD, PRESETS, USUAL_PRESET, Preset


class StartForm(BasicsForm, LanesForm):
    preset = forms.ChoiceField(choices=[(key, each.name) for key, each in PRESETS.items()])

    def __init__(self, data: QueryDict | None, usual: Mapping[str, Any]) -> None:
        today = timezone.localdate(timezone=ZoneInfo(usual["time_zone"]))
        lanes = {"first_lane": FIRST_SQUAD.first_lane, "last_lane": FIRST_SQUAD.last_lane}
        super().__init__(data, initial={"preset": USUAL_PRESET, "date": today, **lanes, **usual})
        self.fields["currency"] = CurrencyField(usual["currency"])

    @property
    def chosen(self) -> Preset:
        """Even while other fields are wrong, so that the paste can be checked too."""
        return PRESETS.get(self["preset"].value()) or PRESETS[USUAL_PRESET]

    @property
    def facts(self) -> TournamentFacts:
        typed = self.cleaned_data
        return self.chosen.facts(typed["name"], typed["date"], typed["first_lane"], typed["last_lane"])
