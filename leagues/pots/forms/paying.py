"""The pay list's buttons and boxes."""

from django import forms
from django.http import QueryDict

from leagues.money.forms.fields import AmountField, TappedField
from leagues.rules.money.amounts import Currency

TAKE = "take"
PAY = "pay"


class TapForm(forms.Form):
    tapped = TappedField()


class UndoForm(forms.Form):
    """A button whose value is the numbers of one line or several."""

    undo = forms.RegexField(r"^[0-9]{1,9}( [0-9]{1,9})*\Z")

    def clean_undo(self) -> list[int]:
        return list(map(int, self.cleaned_data["undo"].split()))


class AmountForm(forms.Form):
    """`was` is the whole amount that the page showed. With no `player`, it is the house's."""

    was = forms.IntegerField()
    player = forms.IntegerField(required=False)

    def __init__(self, data: QueryDict | None, currency: Currency) -> None:
        super().__init__(data)
        self.fields["amount"] = AmountField(currency, error_messages={"required": "Type the amount first."})
