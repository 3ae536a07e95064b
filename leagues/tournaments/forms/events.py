"""An event, a squad and a stage."""

from typing import Any

from django import forms
from django.http import QueryDict

from leagues.models.players import NAME_LENGTH
from leagues.money.forms.fields import AmountField
from leagues.rules.money.amounts import Currency
from leagues.rules.playoffs.plan import KNOCKOUT, STEPLADDER
from leagues.rules.settings import MAX_LINEUP, SETTINGS
from leagues.setup.forms.setting_fields import setting_field
from leagues.tournaments.rules.facts import (
    BLOCK,
    MAX_BEST_OF,
    MAX_ENTRIES,
    MAX_EVENT_GAMES,
    MAX_LANE,
    ROUND_ROBIN,
    STAGE_SHAPE,
    EventFacts,
    Fee,
    Purse,
    SquadFacts,
    StageFacts,
)
from leagues.tournaments.services.purses import Price
from leagues.web.submissions import EditForm
from leagues.web.widgets import DatePicker

_MOST_BONUS = 300
_STAGE_FIELDS = {
    BLOCK: ("game_count", "carry"),
    ROUND_ROBIN: ("win_bonus", "tie_bonus", "carry", "position_round"),
    STEPLADDER: ("best_of",),
    KNOCKOUT: ("best_of",),
}


class PriceForm(EditForm):
    """A form that has a fee in parts, and added money."""

    def add_price(self, purse: Purse, currency: Currency) -> None:
        amounts = purse.fee._asdict() | {"added": purse.added}
        for name, label, hint in (
            ("prizes", "Prizes", "Goes into the prize fund."),
            ("lineage", "Lineage", "For the centre."),
            ("expenses", "Expenses", "For the organisers."),
            ("added", "Added money", "In all, as from a sponsor."),
        ):
            self.fields[name] = AmountField(currency, required=False, label=label, help_text=hint)
            self.initial[name] = currency.plain(amounts[name])

    def price_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in (*Fee._fields, "added")]

    def other_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.base_fields]

    @property
    def price(self) -> Price:
        typed = self.cleaned_data
        return Price(Fee(*(typed[name] or 0 for name in Fee._fields)), typed["added"] or 0)

    @property
    def values(self) -> dict[str, Any]:
        """All but the price."""
        return {name: self.cleaned_data[name] for name in self.base_fields}


class NewEventForm(forms.Form):
    name = forms.CharField(label="Event name", max_length=NAME_LENGTH)
    team_size = forms.IntegerField(help_text="1 for singles.", min_value=1, max_value=MAX_LINEUP, initial=1)


class EventForm(PriceForm, NewEventForm):
    game_count = forms.IntegerField(
        label="Games", min_value=1, max_value=MAX_EVENT_GAMES, help_text="For everyone, before any stage."
    )
    scoring = setting_field(SETTINGS["scoring"].kind, None, required=True)
    has_handicap = forms.BooleanField(
        label="With handicap", required=False, help_text="Otherwise it is scratch."
    )
    is_baker = forms.BooleanField(
        label="Baker", required=False, help_text="A team shares each game’s frames."
    )

    def __init__(self, data: QueryDict | None, event: EventFacts, currency: Currency) -> None:
        super().__init__(data, initial={name: getattr(event, name) for name in self.base_fields})
        self.add_price(event.purse, currency)


class LanesForm(forms.Form):
    first_lane = forms.IntegerField(min_value=1, max_value=MAX_LANE)
    last_lane = forms.IntegerField(min_value=1, max_value=MAX_LANE)

    def clean_last_lane(self) -> int:
        last: int = self.cleaned_data["last_lane"]
        if last < self.cleaned_data.get("first_lane", 1):
            raise forms.ValidationError("The last lane cannot be before the first.")
        return last


class SquadForm(EditForm, LanesForm):
    name = forms.CharField(max_length=NAME_LENGTH)
    date = forms.DateField(required=False, widget=DatePicker, help_text="Empty for the tournament’s date.")
    time = forms.TimeField(required=False, widget=forms.TimeInput({"type": "time"}, format="%H:%M"))
    limit = forms.IntegerField(
        label="Most entries",
        required=False,
        min_value=1,
        max_value=MAX_ENTRIES,
        help_text="Empty for no limit.",
    )
    move = forms.IntegerField(
        label="Pairs to move",
        min_value=0,
        max_value=MAX_LANE // 2,
        help_text="To the right, between games.",
    )
    field_order = ("name", "limit", "date", "time", "first_lane", "last_lane", "move")

    def __init__(self, data: QueryDict | None, squad: SquadFacts) -> None:
        super().__init__(data, initial=squad._asdict())


class StageForm(EditForm):
    """Has only the fields that matter for the stage's kind, and that can still change."""

    name = forms.CharField(required=False, max_length=NAME_LENGTH, help_text="Optional, such as Semi-final.")
    keep = forms.IntegerField(
        label="How many go on to it", min_value=1, max_value=MAX_ENTRIES, help_text="From each division."
    )
    game_count = forms.IntegerField(label="Games", min_value=1, max_value=MAX_EVENT_GAMES)
    best_of = forms.TypedChoiceField(
        label="Each match is",
        coerce=int,
        choices=[(1, "One game"), *((games, f"Best of {games}") for games in range(3, MAX_BEST_OF + 1, 2))],
    )
    win_bonus = forms.IntegerField(label="Bonus for a win", min_value=0, max_value=_MOST_BONUS)
    tie_bonus = forms.IntegerField(label="Bonus for a tie", min_value=0, max_value=_MOST_BONUS)
    carry = forms.BooleanField(
        label="Carry the pins", required=False, help_text="The earlier total counts too."
    )
    position_round = forms.BooleanField(
        required=False, help_text="One more game, in which 1st meets 2nd, 3rd meets 4th and so on."
    )

    def __init__(self, data: QueryDict | None, stage: StageFacts) -> None:
        super().__init__(data, initial=stage._asdict())
        names = {"name", "keep", *_STAGE_FIELDS[stage.kind]}.difference(STAGE_SHAPE if stage.seeds else ())
        self.fields = {name: field for name, field in self.fields.items() if name in names}
