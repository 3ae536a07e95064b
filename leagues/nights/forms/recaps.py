"""What the recap grid sends: its boxes, and a change of bowler."""

import datetime
import re
from typing import Any

from django import forms
from django.http import QueryDict

from leagues.nights.services.recaps import BowlerChange, Place, Typed
from leagues.rules.match.recap_boxes import MAX_TYPED
from leagues.rules.match.results import MatchResult
from leagues.rules.season.replay import SeasonResult
from leagues.rules.settings import MAX_SCORE
from leagues.rules.wording.lineups import with_average
from leagues.setup.services.rosters import NewSubstitute
from leagues.web.widgets import DatePicker

_BOX = re.compile(r"box-(([0-9]{1,18})-([0-9])-([0-9]))")


def typed_boxes(data: QueryDict) -> dict[Place, Typed]:
    found = filter(None, map(_BOX.fullmatch, data))
    return {Place(*map(int, each.groups()[1:])): typed_box(data, each[1]) for each in found}


def typed_box(data: QueryDict, key: str) -> Typed:
    mark, _, shown = data.get(f"shown-{key}", "").partition(":")
    return Typed(data.get(f"box-{key}", "")[: MAX_TYPED + 1], shown, mark, data.get(f"replace-{key}", ""))


class BowledOnForm(forms.Form):
    """For a match that is postponed with no date. It is part of the grid's form."""

    bowled_on = forms.DateField(
        label="When was it bowled?",
        required=False,
        help_text="This match was postponed. Its handicaps come from the averages of that day.",
        widget=DatePicker(),
    )

    def date(self) -> datetime.date | None:
        return self.cleaned_data["bowled_on"] if self.is_valid() else None


class BowlerChangeForm(forms.Form):
    """Puts another bowler in a position. It is part of the grid's form, so it is valid when left alone."""

    position = forms.ChoiceField(label="In place of", required=False)
    games = forms.TypedMultipleChoiceField(coerce=int, required=False, widget=forms.CheckboxSelectMultiple)
    bowler = forms.TypedChoiceField(label="Put in", coerce=int, required=False)
    new_name = forms.CharField(label="Or a new substitute", required=False)
    new_average = forms.IntegerField(
        label="Their entering average", min_value=0, max_value=MAX_SCORE, required=False
    )

    def __init__(self, data: QueryDict | None, season: SeasonResult, match: MatchResult) -> None:
        numbers = range(1, match.rules.games_per_night + 1)
        super().__init__(data, initial={"games": list(numbers)})
        choices: dict[str, list[Any]] = {
            "position": [("", "Choose a position"), *_positions(match)],
            "games": [(number, f"Game {number}") for number in numbers],
            "bowler": [("", "Choose a bowler"), *bowler_choices(season, match)],
        }
        for name, field in self.fields.items():
            if isinstance(field, forms.ChoiceField):
                field.choices = choices[name]

    def clean(self) -> None:
        data = self.cleaned_data
        bowler, name = data.get("bowler"), data.get("new_name")
        if bowler and name:
            self.add_error("new_name", "Choose a bowler from the list or name a new one, not both.")
        if data.get("position") and not (bowler or name):
            self.add_error("bowler", "Choose who bowls instead, or name a new substitute.")
        if bowler or name:
            for field, error in (("position", "Choose a position."), ("games", "Tick at least one game.")):
                if not data.get(field):
                    self.add_error(field, error)

    def change(self) -> BowlerChange | None:
        data = self.cleaned_data
        if not data["position"]:
            return None
        side, position = map(int, data["position"].split("-"))
        bowler = data["bowler"] or NewSubstitute(data["new_name"], data["new_average"])
        return BowlerChange(side, position, data["games"], bowler)


def _positions(match: MatchResult) -> list[tuple[str, list[tuple[str, str]]]]:
    return [
        (
            side.team.name,
            [
                (
                    f"{side.facts.id}-{number}",
                    f"{number}. {' / '.join(dict.fromkeys(s.name for s in scores))}",
                )
                for number, scores in enumerate(side.positions, 1)
            ],
        )
        for side in match.sides
        if side.facts.games
    ]


def bowler_choices(season: SeasonResult, match: MatchResult) -> list[tuple[str, list[tuple[int, str]]]]:
    """The bowlers to choose from: the two rosters, the substitutes, then the other teams."""
    teams = dict.fromkeys([*(side.team.id for side in match.sides), None, *season.teams])
    groups: dict[int | None, list[tuple[int, str]]] = {team: [] for team in teams}
    week = season.week_of(match.facts.id)
    for bowler in sorted(season.registrations.values(), key=lambda bowler: bowler.name.casefold()):
        label = with_average(bowler.name, season.brought_to(bowler.player, week, match.facts.date).average)
        groups[bowler.team].append((bowler.player, label))
    return [
        (season.teams[team].name if team else "Substitutes", names) for team, names in groups.items() if names
    ]
