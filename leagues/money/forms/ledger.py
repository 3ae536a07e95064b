"""What adds to the ledger, and where a statement of it is mailed."""

import datetime

from django import forms
from django.http import QueryDict

from leagues.money.forms.fields import AmountField, NoteField, TappedField
from leagues.money.services.ledger import Item
from leagues.rules.money import facts
from leagues.rules.money.amounts import Currency
from leagues.rules.money.books import Books
from leagues.rules.wording.dates import PLAUSIBLE_YEARS
from leagues.web.widgets import DatePicker


class LedgerForm(forms.Form):
    """`known` is how many lines the ledger had when the page was made."""

    known = forms.IntegerField(min_value=0, max_value=facts.MAX_LINES, widget=forms.HiddenInput)


class TapForm(LedgerForm):
    tapped = TappedField()

    def items(self, kind: str) -> list[Item]:
        return [Item(kind, amount, player or None) for player, amount in self.cleaned_data["tapped"].items()]


class UndoForm(forms.Form):
    undo = forms.IntegerField(min_value=1)


def tap_value(amounts: dict[int, int]) -> str:
    """For a TapForm's button. Amounts of nothing are left out."""
    return " ".join(f"{player}:{amount}" for player, amount in amounts.items() if amount > 0)


class OtherAmountForm(LedgerForm):
    player = forms.IntegerField(min_value=1, widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, currency: Currency) -> None:
        super().__init__(data)
        self.fields["amount"] = AmountField(currency, error_messages={"required": "Type the amount first."})


class LineForm(LedgerForm):
    kind = forms.ChoiceField(label="What", choices=[(kind, facts.KINDS[kind]) for kind in facts.TYPED_KINDS])

    def __init__(self, data: QueryDict | None, books: Books) -> None:
        super().__init__(data, initial={"known": len(books.money.ledger), "date": books.season.facts.today})
        bowlers = sorted(books.season.registrations.values(), key=lambda each: each.name.casefold())
        self.fields["player"] = forms.TypedChoiceField(
            label="Bowler",
            choices=[("", "Nobody"), *((each.player, each.name) for each in bowlers)],
            coerce=int,
            empty_value=None,
            required=False,
        )
        self.fields["amount"] = AmountField(books.currency)
        self.fields["date"] = forms.DateField(widget=DatePicker())
        self.fields["note"] = NoteField(required=False)

    def clean_date(self) -> datetime.date:
        date: datetime.date = self.cleaned_data["date"]
        if date.year not in PLAUSIBLE_YEARS:
            raise forms.ValidationError("Check the year.")
        return date

    @property
    def item(self) -> Item:
        return Item(**{name: self.cleaned_data[name] for name in Item._fields})


class ReversalForm(forms.Form):
    why = NoteField(error_messages={"required": "Say why. It is kept in the ledger."})


class AddressForm(forms.Form):
    address = forms.EmailField(label="Email address", max_length=254)
