"""The prize list."""

from typing import Any

from django import forms
from django.http import QueryDict

from leagues.money.forms.fields import AmountField, PlaceField
from leagues.rules.money import facts
from leagues.rules.money.books import Books
from leagues.rules.money.facts import PlacePrize, PrizeList, Special
from leagues.rules.money.specials import possible_specials
from leagues.rules.settings import MAX_TEAMS
from leagues.rules.wording.phrases import ordinal

_SPARE_PLACES, _SPARE_SPECIALS, _SPECIAL_PLACES = 4, 3, 3


class PrizeListForm(forms.Form):
    """It has a few empty rows more than the list needs. Saving gives more."""

    def __init__(self, data: QueryDict | None, books: Books) -> None:
        super().__init__(data)
        currency, prizes = books.currency, books.money.prizes
        most = max(len(books.season.teams) or MAX_TEAMS, len(prizes.places))
        self._places = [f"place{at}" for at in range(1, min(len(prizes.places) + _SPARE_PLACES, most) + 1)]
        for at, name in enumerate(self._places, 1):
            widget = forms.TextInput({"autocomplete": "off"})  # A keypad of digits has no %.
            self.fields[name] = PlaceField(currency, label=ordinal(at), required=False, widget=widget)
        self.initial = dict(zip(self._places, map(currency.plain_place, prizes.places), strict=False))

        awards = {_key(each): each.title for each in (*possible_specials(books.season), *prizes.specials)}
        depth = max([_SPECIAL_PLACES, *(len(each.amounts) for each in prizes.specials)])
        rows = range(1, min(len(prizes.specials) + _SPARE_SPECIALS, facts.MAX_SPECIALS) + 1)
        self._specials = {f"award{row}": [f"award{row}-{at}" for at in range(1, depth + 1)] for row in rows}
        for award, amounts in self._specials.items():
            choices = [("", "None"), *awards.items()]
            self.fields[award] = forms.ChoiceField(label="Award", choices=choices, required=False)
            for at, name in enumerate(amounts, 1):
                self.fields[name] = AmountField(currency, label=ordinal(at), required=False)
        for (award, amounts), special in zip(self._specials.items(), prizes.specials, strict=False):
            self.initial |= {award: _key(special)}
            self.initial |= dict(zip(amounts, map(currency.plain, special.amounts), strict=False))

    @property
    def place_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self._places]

    @property
    def special_fields(self) -> list[list[forms.BoundField]]:
        return [[self[name] for name in (award, *amounts)] for award, amounts in self._specials.items()]

    def clean(self) -> None:
        chosen = set()
        for award, amounts in self._specials.items() if not self.errors else ():
            key, has_amounts = self.cleaned_data[award], bool(self._typed(amounts))
            if has_amounts and not key:
                self.add_error(award, "Choose the award that these amounts are for, or empty them.")
            elif key and not has_amounts:
                self.add_error(amounts[0], "Give an amount.")
            elif key and key in chosen:
                self.add_error(award, "This award is in the list twice.")
            chosen.add(key)

    @property
    def prizes(self) -> PrizeList:
        specials = []
        for award, amounts in self._specials.items():
            key, _, division = self.cleaned_data[award].partition(" ")
            if key:
                specials.append(Special(key, [each or 0 for each in self._typed(amounts)], division))
        return PrizeList([each or PlacePrize() for each in self._typed(self._places)], specials)

    def _typed(self, names: list[str]) -> list[Any]:
        """Up to the last that was filled in."""
        values = [self.cleaned_data[name] for name in names]
        while values and values[-1] is None:
            values.pop()
        return values


def _key(special: Special) -> str:
    return f"{special.award} {special.division}".strip()
