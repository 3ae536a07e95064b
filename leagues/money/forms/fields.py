"""Fields for amounts and notes."""

import re
from functools import cache
from typing import Any

from babel.core import get_global
from babel.numbers import get_currency_name, get_territory_currencies
from django import forms

from leagues.models.matches import REASON_LENGTH
from leagues.rules.money.amounts import MAX_CENTS, USUAL_CURRENCY, Currency, InvalidAmount
from leagues.rules.names import one_line

_TAPPED = re.compile(r"(\d{1,18}):(-?\d{1,18})", re.ASCII)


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


class TappedField(forms.CharField):
    """A button whose value is `player:cents`, for one bowler or for several. Gives the cents by player."""

    def clean(self, value: Any) -> dict[int, int]:
        found = [_TAPPED.fullmatch(each) for each in super().clean(value).split()]
        amounts = {int(each[1]): int(each[2]) for each in found if each}
        if len(amounts) < len(found) or max(map(abs, amounts.values())) > MAX_CENTS:
            raise forms.ValidationError("That button is out of date. Try again.")
        return amounts


class NoteField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=REASON_LENGTH, widget=forms.TextInput({"autocomplete": "off"}), **options)

    def to_python(self, value: Any) -> str:
        return one_line(super().to_python(value) or "")
