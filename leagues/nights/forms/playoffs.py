import datetime
from typing import Any

from django import forms

from leagues.nights.services.playoffs import Rounds
from leagues.rules.playoffs.plan import BOTH, DIVISIONS, KINDS, NOTHING, QUALIFIERS, ROLL_OFF, SEGMENTS, Plan
from leagues.rules.playoffs.qualifying import seeds_with_reasons
from leagues.rules.season.calendar import interval_of
from leagues.rules.season.races import qualifying_races
from leagues.rules.season.replay import SeasonResult
from leagues.rules.settings import MAX_GAMES_A_NIGHT, MAX_TEAMS
from leagues.rules.terms import FORMATS, PINS, POINTS
from leagues.setup.forms.schedule import date_field


class PlanForm(forms.Form):
    kind = forms.ChoiceField(label="Kind of playoffs", choices=KINDS, widget=forms.RadioSelect)
    winners_of = forms.ChoiceField(label="Who qualifies")
    teams = forms.IntegerField(
        label="Teams in all",
        min_value=2,
        max_value=MAX_TEAMS,
        help_text="After the winners, the year’s standings fill the rest.",
    )
    format = forms.ChoiceField(
        label="Decided by",
        choices={name: FORMATS[name] for name in (PINS, POINTS)},
        help_text="With handicap. A roll-off of three or more is always on total pins.",
    )
    first_date = date_field("First night")
    every_days = forms.TypedChoiceField(
        label="Rounds", coerce=int, choices={7: "A week apart", 14: "Two weeks apart", 0: "All on one night"}
    )
    games = forms.IntegerField(label="Games a round", min_value=1, max_value=MAX_GAMES_A_NIGHT)
    in_averages = forms.BooleanField(label="The games count in averages and highs", required=False)
    third_place = forms.BooleanField(label="A knockout has a match for third place", required=False)

    def __init__(self, data: Any, season: SeasonResult) -> None:
        offered = {NOTHING: True, SEGMENTS: season.split, DIVISIONS: season.has_divisions}
        offered[BOTH] = season.split and season.has_divisions
        choices = {
            name: QUALIFIERS[name].format(segment=season.segment_word) for name in offered if offered[name]
        }
        super().__init__(data, initial=_as_it_is(season) or _likely(season, [*choices][-1]))
        self.fields["winners_of"].choices = choices  # type: ignore[attr-defined]
        self.usual_games = season.rules.games_per_night

    def plan(self) -> Plan:
        return Plan(**{name: self.cleaned_data[name] for name in Plan._fields})

    def rounds(self) -> Rounds:
        typed = {name: value for name, value in self.cleaned_data.items() if name not in Plan._fields}
        typed["games"] = None if typed["games"] == self.usual_games else typed["games"]
        return Rounds(**typed)


def _as_it_is(season: SeasonResult) -> dict[str, Any]:
    if not (plan := season.facts.playoffs):
        return {}
    first, *later = season.playoff_weeks
    return plan._asdict() | {
        "format": PINS if first.rules.terms.is_on_pins else POINTS,
        "first_date": first.date,
        "every_days": (later[0].date - first.date).days if later else 7,
        "games": first.rules.games_per_night,
        "in_averages": first.rules.terms.in_averages,
    }


def _likely(season: SeasonResult, winners_of: str) -> dict[str, Any]:
    dates = [week.date for week in season.regular_weeks]
    winners = len(qualifying_races(season, Plan(ROLL_OFF, 2, winners_of)))
    return {
        "kind": ROLL_OFF,
        "winners_of": winners_of,
        "teams": max(winners or min(4, len(season.teams)), 2),
        "first_date": dates and dates[-1] + datetime.timedelta(interval_of(dates)),
        "games": season.rules.games_per_night,
        "in_averages": True,
    }


class SeedsForm(forms.Form):
    def __init__(self, data: Any, season: SeasonResult, plan: Plan) -> None:
        seeds = seeds_with_reasons(season, plan)
        super().__init__(data, initial={f"seed{at}": each.team.id for at, each in enumerate(seeds, 1)})
        self.reasons = [each.reason for each in seeds]
        teams = {team.id: team.name for team in season.facts.teams if not team.withdrawn_week}
        for seed in range(1, plan.teams + 1):
            self.fields[f"seed{seed}"] = forms.TypedChoiceField(
                label=f"Seed {seed}", coerce=int, choices=teams
            )

    def rows(self) -> list[tuple[forms.BoundField, str]]:
        """Each seed, and why its team is in, unless another has been chosen for it."""
        reasons = iter(self.reasons)
        return [
            (field, next(reasons, "") * (not self.is_bound or field.name not in self.changed_data))
            for field in self
        ]

    def clean(self) -> None:
        seen = set()
        for name, team in list(self.cleaned_data.items()):
            if team in seen:
                self.add_error(name, "This team already has a higher seed.")
            seen.add(team)


class TieBreakForm(forms.Form):
    """`among` says which sides the page showed as tied."""

    among = forms.RegexField(r"^\d{1,18}( \d{1,18})+$", max_length=2000, strip=True)
    winner = forms.IntegerField(error_messages={"required": "Choose who won the tie-break."})
