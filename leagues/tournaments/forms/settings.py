"""A tournament's settings."""

from django import forms
from django.contrib.auth.models import User
from django.http import QueryDict

from leagues.models import League, Tournament
from leagues.models.players import NAME_LENGTH
from leagues.money.forms.fields import CurrencyField
from leagues.rules.money.amounts import Currency
from leagues.rules.settings import DIVISION_SETTINGS
from leagues.setup.forms.leagues import time_zones
from leagues.setup.forms.rules import RulesForm
from leagues.tournaments.forms.events import PriceForm
from leagues.tournaments.rules.facts import HANDICAP_SETTINGS, AllEventsFacts, TournamentFacts
from leagues.web.submissions import EditForm
from leagues.web.widgets import DatePicker


class BasicsForm(forms.Form):
    name = forms.CharField(label="Tournament name", max_length=NAME_LENGTH)
    date = forms.DateField(widget=DatePicker, help_text="Its first day.")
    time_zone = forms.ChoiceField(choices=time_zones)


class DetailsForm(EditForm, BasicsForm):
    centre = forms.CharField(max_length=NAME_LENGTH, required=False)
    paper = forms.ChoiceField(choices=League.Paper.choices, help_text="For lane cards and results.")
    currency = CurrencyField()
    is_public = forms.BooleanField(
        label="Anyone can read it",
        required=False,
        help_text="Otherwise it is private: only its directors, its bowlers and people with its link can.",
    )

    def __init__(self, data: QueryDict | None, tournament: Tournament) -> None:
        super().__init__(data, initial={name: getattr(tournament, name) for name in self.base_fields})
        self.fields["currency"] = CurrencyField(tournament.currency)


class HandicapForm(RulesForm):
    setting_names = HANDICAP_SETTINGS
    division_settings = tuple(name for name in DIVISION_SETTINGS if name in HANDICAP_SETTINGS)


class AllEventsForm(PriceForm):
    events = forms.MultipleChoiceField(
        label="Events that count",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Tick none to have no all-events.",
    )
    has_handicap = forms.BooleanField(
        label="With handicap", required=False, help_text="Otherwise it is scratch."
    )
    is_limited = forms.BooleanField(
        label="Only for those who choose it",
        required=False,
        help_text="Otherwise everyone is in it, and pays.",
    )

    def __init__(self, data: QueryDict | None, facts: TournamentFacts, currency: Currency) -> None:
        terms = facts.all_events or AllEventsFacts([])
        initial = {"events": list(terms.events), "has_handicap": terms.has_handicap}
        super().__init__(data, initial=initial | {"is_limited": terms.bowlers is not None})
        self.choices = [(event.key, event.name) for event in facts.events if not event.is_baker]
        self.fields["events"].choices = self.choices  # type: ignore[attr-defined]
        self.add_price(terms.purse, currency)

    def clean(self) -> None:
        has_price = not self.errors and (self.price.fee.total or self.price.added)
        if has_price and not (self.cleaned_data["events"] or self.initial["events"]):
            self.add_error("events", "Tick the events that count.")


class DirectorForm(forms.Form):
    username = forms.CharField(
        label="Add someone who has an account",
        max_length=150,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}),
        help_text="Type their username.",
    )

    def clean_username(self) -> User:
        account = User.objects.filter(username=self.cleaned_data["username"], is_active=True).first()
        if not account:
            raise forms.ValidationError(
                "No account has just that username. Check it, or invite them by link."
            )
        return account
