"""What the selling screen's buttons send."""

from django import forms
from django.http import QueryDict

from leagues.rules.pots.facts import MAX_BRACKETS, MAX_POTS

_WANTED = "wanted-"
_OUT_OF_DATE = "Nothing was changed, as that button is out of date. Try again."
_NO_COUNT = f"Nothing was sold. Type a whole number of entries, from 0 to {MAX_BRACKETS:,}."


class TapForm(forms.Form):
    @property
    def fault(self) -> str:
        return _NO_COUNT if any(name.startswith(_WANTED) for name in self.errors) else _OUT_OF_DATE


class SaleForm(TapForm):
    """For each pot, `wanted-KEY` is how many in all, and `shown-KEY` how many the page showed."""

    player = forms.IntegerField()

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        self._keys = [name.removeprefix(_WANTED) for name in data if name.startswith(_WANTED)][:MAX_POTS]
        for key in self._keys:
            self.fields[_WANTED + key] = forms.IntegerField(min_value=0, max_value=MAX_BRACKETS)
            self.fields[f"shown-{key}"] = forms.IntegerField()

    def counts(self, which: str) -> dict[str, int]:
        return {key: self.cleaned_data[f"{which}-{key}"] for key in self._keys}


class PaidForm(TapForm):
    """`was` is what the page said the bowler was due."""

    player = forms.IntegerField()
    was = forms.IntegerField()


class DealForm(TapForm):
    """`was` is how many times the page said it had been dealt."""

    pot = forms.CharField(strip=False)
    was = forms.IntegerField()
