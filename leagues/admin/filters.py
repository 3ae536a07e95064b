"""The form above each list. Whatever it offers or accepts belongs to the user's own leagues."""

import datetime
from collections.abc import Collection
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.widgets import AutocompleteSelect
from django.db.models import QuerySet
from django.http import QueryDict

from leagues.core.queries.access import Viewer, managed_leagues, managed_players
from leagues.models import Game, Player, Season, Team
from leagues.rules.searching import SEARCH_LENGTH
from leagues.rules.wording.dates import PLAUSIBLE_YEARS
from leagues.web.widgets import DatePicker

_SEASONS_OFFERED = 20


def managed_seasons(user: Viewer) -> QuerySet[Season]:
    return Season.objects.filter(league__in=managed_leagues(user))


class PlayerPicker(AutocompleteSelect):
    def __init__(self) -> None:
        super().__init__(Game._meta.get_field("player"), admin.site, attrs={"data-width": "100%"})

    @property
    def media(self) -> forms.Media:
        return super().media + forms.Media(js=["admin/js/autocomplete.js", "js/admin.js"])

    def optgroups(self, name: str, value: Any, attrs: Any = None) -> Any:
        # Django looks up whatever was sent, even when it is no number.
        return super().optgroups(name, [each for each in value if is_id(each)], attrs)


def is_id(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) < 19


class DayField(forms.DateField):
    widget = DatePicker()

    def validate(self, value: datetime.date | None) -> None:
        if value and value.year not in PLAUSIBLE_YEARS:
            raise forms.ValidationError("Enter a date between 1900 and 2999.")


class FilterForm(forms.Form):
    q = forms.CharField(label="Search", max_length=SEARCH_LENGTH, required=False, widget=forms.SearchInput)

    def __init__(self, data: QueryDict, *, user: Viewer, offered: Collection[str], search_hint: str) -> None:
        super().__init__(data)
        seasons = managed_seasons(user).select_related("league").defer("rules")
        teams = Team.objects.filter(season__in=managed_seasons(user))
        players: QuerySet[Player] = managed_players(user)
        fields: dict[str, forms.Field] = {
            "league": forms.ModelChoiceField(managed_leagues(user), empty_label="All"),
            # A season's pk is a relation, for which Django passes a huge number on to the database.
            "season": forms.ModelChoiceField(seasons, to_field_name="id"),
            "team": forms.ModelChoiceField(teams, empty_label="All"),
            "player": forms.ModelChoiceField(players, label="Bowler", widget=PlayerPicker()),
            "since": DayField(label="From"),
            "until": DayField(label="To"),
        }
        for name, field in fields.items():
            field.required = field.widget.is_required = False
            # A team is chosen by a link from its own page, not from a list of them all.
            if name in offered and (name != "team" or data.get(name)):
                self.fields[name] = field
        self.fields["q"].widget.attrs["placeholder"] = search_hint

        self.full_clean()
        chosen = self.cleaned_data
        if "season" in self.fields:
            recent = seasons.filter(league=chosen["league"]) if chosen.get("league") else seasons
            self._offer("season", [chosen.get("season"), *recent.order_by("-pk")[:_SEASONS_OFFERED]])
        if "team" in self.fields:
            self._offer("team", [chosen.get("team")])

    def _offer(self, name: str, rows: list[Any]) -> None:
        self.fields[name].widget.choices = [("", "All"), *{row.pk: str(row) for row in rows if row}.items()]
