"""Fields for amounts and notes."""

from typing import Any

from django import forms

from leagues.models.matches import REASON_LENGTH
from leagues.rules.money.amounts import Currency, InvalidAmount
from leagues.rules.names import one_line


class AmountField(forms.CharField):
    """Gives cents, or None if it is left empty."""

    def __init__(self, currency: Currency, **options: Any) -> None:
        options.setdefault("widget", forms.TextInput({"inputmode": "decimal", "autocomplete": "off"}))
        super().__init__(**options)
        self.currency = currency

    def clean(self, value: Any) -> Any:
        try:
            return self.read(text) if (text := super().clean(value)) else None
        except InvalidAmount as error:
            raise forms.ValidationError(str(error)) from error

    def read(self, text: str) -> object:
        return self.currency.read(text)


class PlaceField(AmountField):
    def read(self, text: str) -> object:
        return self.currency.read_place(text)


class NoteField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=REASON_LENGTH, widget=forms.TextInput({"autocomplete": "off"}), **options)

    def to_python(self, value: Any) -> str:
        return one_line(super().to_python(value) or "")
