"""Every setting of a season, each with a sentence and a worked figure. Shown by setup/rules_fields.html."""

from dataclasses import dataclass
from itertools import permutations
from typing import Any

from django import forms

from leagues.rules.examples import worked_examples
from leagues.rules.settings import MAX_POINTS, RANGES, TIE_BREAKS, InvalidRules, Rules, usual_legal_lineup
from scoring.variants import VARIANTS

_TIE_BREAK_NAMES = {
    "handicap_pins": "pins with handicap",
    "scratch_pins": "scratch pins",
    "games_won": "games won",
}
_GROUPS = {
    "The night": ("team_size", "games_per_night", "scoring"),
    "Handicap": ("handicap_percent", "handicap_basis", "handicap_max", "handicap_mode", "handicap_negative"),
    "Points": (
        "game_points",
        "series_points",
        "individual_game_points",
        "individual_series_points",
        "tie_breaks",
    ),
    "Early averages": ("entering_average_games", "new_bowler_games"),
    "Absences and vacancies": ("absent_penalty", "absent_penalty_unit", "vacancy_score", "legal_lineup"),
    "Byes and forfeits": ("unopposed", "unopposed_margin"),
}


def _whole(name: str, label: str, hint: str, *, required: bool = True) -> forms.IntegerField:
    low, high = RANGES[name]
    return forms.IntegerField(label=label, help_text=hint, min_value=low, max_value=high, required=required)


def _points(label: str, hint: str) -> forms.DecimalField:
    return forms.DecimalField(
        label=label, help_text=hint, min_value=0, max_value=MAX_POINTS, decimal_places=2
    )


def _choice(label: str, hint: str, choices: dict[str, str]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, help_text=hint, choices=list(choices.items()))


def _tie_break_choices() -> list[tuple[str, str]]:
    orders = [order for size in range(len(TIE_BREAKS)) for order in permutations(TIE_BREAKS, size + 1)]
    named = [(" ".join(order), ", then ".join(map(_TIE_BREAK_NAMES.__getitem__, order))) for order in orders]
    return [*((value, name.capitalize()) for value, name in sorted(named)), ("", "None")]


@dataclass(frozen=True)
class Group:
    title: str
    fields: list[tuple[forms.BoundField, str]]
    """Each with its worked figure."""

    @property
    def has_errors(self) -> bool:
        return any(field.errors for field, _ in self.fields)


class RulesForm(forms.Form):
    """Starts from `rules`, and holds the submitted ones there once valid."""

    team_size = _whole("team_size", "Bowlers in a lineup", "How many bowl for a team in each game.")
    games_per_night = _whole("games_per_night", "Games a night", "Together they make the series.")
    scoring = _choice(
        "Scoring",
        "No-tap counts 9 or 8 with the first ball as a strike. Current frame has no bonus balls.",
        {name: variant.label for name, variant in VARIANTS.items()},
    )
    handicap_percent = _whole(
        "handicap_percent", "Handicap percent", "How much of the gap to the basis is made up. 0 is scratch."
    )
    handicap_basis = _whole("handicap_basis", "Handicap basis", "The average that gets no handicap.")
    handicap_max = _whole(
        "handicap_max", "Largest handicap", "For one bowler in one game. Empty for no limit.", required=False
    )
    handicap_mode = _choice(
        "Handicap goes to",
        "Each bowler, or only the team with the lower sum of averages, as a percent of the difference.",
        {"individual": "Each bowler", "team-difference": "The lower team"},
    )
    handicap_negative = forms.BooleanField(
        label="Negative handicaps", help_text="Bowlers above the basis give pins back.", required=False
    )
    game_points = _points("Points for a game", "To the team with the higher total, handicap included.")
    series_points = _points("Points for the series", "To the team with the higher total for the night.")
    individual_game_points = _points(
        "Individual points for a game", "To each bowler who beats the one in the same position."
    )
    individual_series_points = _points(
        "Individual points for the series", "The same, on the two positions’ totals for the night."
    )
    tie_breaks = forms.ChoiceField(
        label="Tie-breaks",
        help_text="What parts teams level on points. Those still level share a place: 1, 2, 2, 4.",
        choices=_tie_break_choices,
        required=False,
    )
    entering_average_games = _whole(
        "entering_average_games",
        "Games on an entering average",
        "An entering average is used until the bowler has this many games.",
    )
    new_bowler_games = _whole(
        "new_bowler_games",
        "Games for a new bowler’s average",
        "With no entering average and fewer games than this, the night’s own games count too.",
    )
    absent_penalty = _whole(
        "absent_penalty", "Absent penalty", "An absent bowler scores their average less this."
    )
    absent_penalty_unit = _choice(
        "The penalty is in", "Pins, or a percent of the average.", {"pins": "Pins", "percent": "Percent"}
    )
    vacancy_score = _whole(
        "vacancy_score", "Vacancy score", "For an empty position, or an absent bowler with no average."
    )
    legal_lineup = _whole(
        "legal_lineup",
        "Legal lineup",
        "With fewer bowling, a team forfeits the game. Empty for the usual number.",
        required=False,
    )
    unopposed = _choice(
        "A team with no opponent",
        "Facing a bye or a forfeit, it bowls against its own averages, or simply wins.",
        {"earn": "Must earn the points", "award": "Is given the points"},
    )
    unopposed_margin = _whole(
        "unopposed_margin", "Margin for earning points", "The target is each bowler’s average less this."
    )

    def __init__(self, data: Any = None, *, rules: Rules) -> None:
        initial = rules.to_dict() | {"tie_breaks": " ".join(rules.tie_breaks)}
        if rules.legal_lineup == usual_legal_lineup(rules.team_size):
            initial["legal_lineup"] = None  # So that it follows a change of team size.
        super().__init__(data, initial=initial)
        self.rules = rules

    def clean(self) -> None:
        if self.errors:
            return
        try:
            self.rules = Rules(**self.cleaned_data | {"tie_breaks": self.cleaned_data["tie_breaks"].split()})
        except InvalidRules as error:
            for name, fault in error.faults.items():
                self.add_error(name, f"This {fault}.")

    def groups(self) -> list[Group]:
        self.is_valid()
        examples = worked_examples(self.rules)
        return [
            Group(title, [(self[name], examples.get(name, "")) for name in names])
            for title, names in _GROUPS.items()
        ]
