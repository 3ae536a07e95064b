from typing import Any

from django import forms
from django.http import QueryDict

from leagues.models.players import NAME_LENGTH
from leagues.nights.forms.decisions import team_field
from leagues.nights.forms.recaps import bowler_choices
from leagues.rules.facts import PACER
from leagues.rules.match.results import ExtraRow, MatchResult
from leagues.rules.season.replay import SeasonResult
from leagues.rules.settings import MAX_SCORE
from leagues.setup.services.rosters import NewSubstitute


class _GamesForm(forms.Form):
    """One bowler's games beside a lineup."""

    def add_games(self, match: MatchResult) -> None:
        self.games = [f"game{number}" for number in range(1, match.rules.games_per_night + 1)]
        for number, name in enumerate(self.games, 1):
            self.fields[name] = forms.IntegerField(
                label=f"Game {number}", required=False, min_value=0, max_value=MAX_SCORE
            )
        self.fields["pacer"] = forms.BooleanField(label="A pacer: not counted in averages", required=False)

    def boxes(self) -> list[forms.BoundField]:
        return [self[name] for name in self.games]

    def scores(self) -> dict[str, Any]:
        return {
            "totals": [self.cleaned_data[name] for name in self.games],
            "is_pacer": self.cleaned_data["pacer"],
        }


class ExtraForm(_GamesForm):
    def __init__(self, data: QueryDict | None, match: MatchResult, side_id: int, row: ExtraRow) -> None:
        initial: dict[str, Any] = {
            f"game{at}": score and score.score for at, score in enumerate(row.scores, 1)
        }
        super().__init__(
            data, prefix=f"extra{row.player}", initial=initial | {"pacer": row.first.game.status == PACER}
        )
        self.add_games(match)
        self.side_id, self.row = side_id, row

    def values(self) -> dict[str, Any]:
        return {"side_id": self.side_id, "bowler": self.row.player, "is_new": False, **self.scores()}


class NewExtraForm(_GamesForm):
    def __init__(self, data: QueryDict | None, season: SeasonResult, match: MatchResult) -> None:
        super().__init__(data)
        self.fields["side"] = team_field(match)
        self.fields["bowler"] = forms.TypedChoiceField(
            coerce=int, required=False, choices=[("", "Choose a bowler"), *bowler_choices(season, match)]
        )
        self.fields["new_name"] = forms.CharField(
            label="Or someone new", max_length=NAME_LENGTH, required=False
        )
        self.add_games(match)

    def clean(self) -> None:
        typed = self.cleaned_data
        if self.errors:
            return
        if bool(typed["bowler"]) == bool(typed["new_name"]):
            self.add_error("bowler", "Choose a bowler from the list or name a new one, not both.")
        if all(typed[name] is None for name in self.games):
            self.add_error(self.games[0], "Enter at least one score.")

    def values(self) -> dict[str, Any]:
        bowler = self.cleaned_data["bowler"] or NewSubstitute(self.cleaned_data["new_name"])
        return {"side_id": self.cleaned_data["side"], "bowler": bowler, "is_new": True, **self.scores()}
