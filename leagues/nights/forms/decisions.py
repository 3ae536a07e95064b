"""A secretary's decisions about a match or a week. A match's forms each know the service that they feed."""

from decimal import Decimal

from django import forms
from django.http import QueryDict

from leagues.core.services.actors import Actor
from leagues.models import Change
from leagues.models.matches import REASON_LENGTH
from leagues.nights.services.match_changes import override_handicap, override_points, set_date, set_forfeit
from leagues.rules.match.results import MatchResult
from leagues.rules.names import one_line
from leagues.rules.settings import MAX_SCORE
from leagues.web.submissions import EditForm
from leagues.web.widgets import DatePicker


class DateForm(EditForm):
    postponed = forms.BooleanField(label="Postponed, to be made up later", required=False)
    date = forms.DateField(
        label="Pre-bowl or make-up date",
        required=False,
        help_text="Leave it empty for the league night, or while no date is agreed.",
        widget=DatePicker(),
    )

    def __init__(self, data: QueryDict | None, match: MatchResult) -> None:
        super().__init__(data, initial={"postponed": match.facts.postponed, "date": match.facts.date})
        self.match_id = match.facts.id

    def write(self, actor: Actor) -> Change | None:
        return set_date(match_id=self.match_id, **self.cleaned_data, actor=actor)


class ForfeitForm(forms.Form):
    forfeit = forms.BooleanField(required=False)

    def __init__(self, data: QueryDict | None, match: MatchResult) -> None:
        super().__init__(data)
        self.fields["side"] = team_field(match)

    def write(self, actor: Actor) -> Change | None:
        data = self.cleaned_data
        return set_forfeit(side_id=data["side"], forfeit=data["forfeit"], actor=actor)


class PointsForm(forms.Form):
    def __init__(self, data: QueryDict | None, match: MatchResult) -> None:
        super().__init__(data)
        self.fields["side"] = team_field(match)
        self.fields["points"] = forms.DecimalField(
            label="Points won",
            required=False,
            min_value=Decimal(0),
            max_value=match.rules.points_on_offer,
            decimal_places=3,
            help_text="The rest count as lost. Leave it empty to go by the scores again.",
        )

    def write(self, actor: Actor) -> Change | None:
        data = self.cleaned_data
        return override_points(side_id=data["side"], points=data["points"], actor=actor)


class HandicapForm(forms.Form):
    def __init__(self, data: QueryDict | None, match: MatchResult) -> None:
        super().__init__(data)
        bowlers = {
            f"{side.facts.id}-{bowler.player}": f"{bowler.name} ({side.team.name})"
            for side in match.sides
            for scores in side.positions
            for score in scores
            if (bowler := score.in_force.bowler)
        }
        self.fields["bowler"] = forms.ChoiceField(choices=bowlers)
        self.fields["handicap"] = forms.IntegerField(
            label="Handicap for each game",
            required=False,
            min_value=-MAX_SCORE,
            max_value=MAX_SCORE,
            help_text="For this match only. Leave it empty to go by the average again.",
        )

    def write(self, actor: Actor) -> Change | None:
        side, player = map(int, self.cleaned_data["bowler"].split("-"))
        handicap = self.cleaned_data["handicap"]
        return override_handicap(side_id=side, player_id=player, handicap=handicap, actor=actor)


class CloseWeekForm(forms.Form):
    unfinished = forms.TypedChoiceField(
        label="What happens to the matches with scores missing?",
        required=False,
        empty_value=None,
        widget=forms.RadioSelect,
        choices={
            "postpone": "Postpone them. They stay open until they are made up.",
            "close": "Close them as they are. Unfinished games count for nothing.",
        },
    )


class ConfirmSubstituteForm(forms.Form):
    entering_average = forms.IntegerField(required=False, min_value=0, max_value=MAX_SCORE)


class SettleForm(forms.Form):
    note = forms.CharField(
        label="Your word to the captains",
        max_length=REASON_LENGTH,
        widget=forms.Textarea({"rows": 3}),
        help_text=f"Such as “The centre’s printout shows 150.” At most {REASON_LENGTH} characters.",
        error_messages={"required": "Say how you have settled it."},
    )

    def clean_note(self) -> str:
        if note := one_line(self.cleaned_data["note"]):
            return note
        raise forms.ValidationError(self.fields["note"].error_messages["required"])


def team_field(match: MatchResult) -> forms.TypedChoiceField:
    teams = {side.facts.id: side.team.name for side in match.sides}
    return forms.TypedChoiceField(label="Team", coerce=int, choices=teams)
