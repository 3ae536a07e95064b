"""Fields for amounts and notes."""

from functools import cache
from typing import Any

from babel.core import get_global
from babel.numbers import get_currency_name, get_territory_currencies
from django import forms

from leagues.models.matches import REASON_LENGTH
from leagues.rules.money.amounts import Currency, InvalidAmount
from leagues.rules.names import one_line

USUAL_CURRENCY = "USD"


@cache
def _currencies() -> dict[str, str]:
    codes = {code for place in get_global("territory_currencies") for code in get_territory_currencies(place)}
    names = {code: f"{get_currency_name(code, locale='en')} ({code})" for code in codes}
    return dict(sorted(names.items(), key=lambda each: each[1]))


class CurrencyField(forms.ChoiceField):
    """Offers `code` first, even if no country uses it now."""

    def __init__(self, code: str = USUAL_CURRENCY) -> None:
        super().__init__(choices=list(({code: code} | _currencies()).items()))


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
