"""What a treasurer types."""

import datetime
import re
from functools import cache
from typing import Any

from babel.core import get_global
from babel.numbers import get_currency_name, get_territory_currencies
from django import forms
from django.http import QueryDict

from leagues.models.matches import REASON_LENGTH
from leagues.money.services.ledger import Item
from leagues.rules.divisions import by_division, division_title
from leagues.rules.money import facts
from leagues.rules.money.amounts import MAX_CENTS, Currency, InvalidAmount, is_currency
from leagues.rules.money.books import Books
from leagues.rules.money.facts import MoneyFacts, PlacePrize, PrizeList, Rate, Special
from leagues.rules.names import one_line
from leagues.rules.season import SeasonResult
from leagues.rules.settings import MAX_TEAMS
from leagues.rules.words import ordinal

_USUAL_CURRENCY = "USD"
_TAPPED = re.compile(r"(\d{1,18}):(\d{1,18})", re.ASCII)
_SPARE_PLACES, _SPARE_SPECIALS, _SPECIAL_PLACES = 4, 3, 3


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


@cache
def _currencies() -> dict[str, str]:
    codes = {code for place in get_global("territory_currencies") for code in get_territory_currencies(place)}
    names = {code: f"{get_currency_name(code, locale='en')} ({code})" for code in codes}
    return dict(sorted(names.items(), key=lambda each: each[1]))


class FeesForm(forms.Form):
    def __init__(self, data: QueryDict | None, money: MoneyFacts, season: SeasonResult) -> None:
        super().__init__(data)
        chosen = self.data.get("currency", "")
        currency = Currency(chosen if is_currency(chosen) else money.currency or _USUAL_CURRENCY)
        weeks = {1: "The start of the season"} | {
            week.number: f"Week {week.number}" for week in season.regular_weeks if week.number > 1
        }
        coming = min((number for number in weeks if number > season.last_week), default=max(weeks))
        fields: dict[str, forms.Field] = {
            "lineage": AmountField(currency, required=False, help_text="The centre’s part, for the lanes."),
            "prize": AmountField(currency, required=False, label="Prize fund"),
            "secretary": AmountField(currency, required=False, help_text="For whoever runs the league."),
            "absent_fee": AmountField(
                currency,
                required=False,
                help_text="In place of the fee, and all for the prize fund. If empty, absentees pay in full.",
            ),
            "substitutes_pay": forms.BooleanField(
                required=False, label="Substitutes pay, in place of the regular whom they replace"
            ),
            "week": forms.TypedChoiceField(
                label="From",
                coerce=int,
                choices=list(weeks.items()),
                help_text="Earlier weeks stay as they are.",
            ),
            "currency": forms.ChoiceField(
                choices=list(({currency.code: currency.code} | _currencies()).items())
            ),
        }
        self.fields |= fields
        self.initial = {"currency": currency.code, "week": 1}
        if money.currency:
            rate = money.rates[-1]
            amounts = {name: getattr(rate, name) for name in ("lineage", "prize", "secretary", "absent_fee")}
            self.initial |= {name: currency.plain(each) for name, each in amounts.items() if each is not None}
            self.initial |= {"substitutes_pay": rate.substitutes_pay, "week": max(coming, rate.week)}

    @property
    def rate(self) -> Rate:
        typed = {name: self.cleaned_data[name] for name in Rate._fields}
        return Rate(**{name: value for name, value in typed.items() if value is not None})


class LedgerForm(forms.Form):
    """`known` is how many lines the ledger had when the page was made."""

    known = forms.IntegerField(min_value=0, max_value=facts.MAX_LINES, widget=forms.HiddenInput)


class TapForm(LedgerForm):
    """A button whose value is `player:cents`, for one bowler or for several."""

    tapped = forms.CharField()

    def clean_tapped(self) -> dict[int, int]:
        found = [_TAPPED.fullmatch(each) for each in self.cleaned_data["tapped"].split()]
        amounts = {int(each[1]): int(each[2]) for each in found if each}
        if len(amounts) < len(found) or max(amounts.values()) > MAX_CENTS:
            raise forms.ValidationError("That button is out of date. Try again.")
        return amounts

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
    kind = forms.ChoiceField(label="What", choices=list(facts.KINDS.items()))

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
        self.fields["date"] = forms.DateField(widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
        self.fields["note"] = NoteField(required=False)

    def clean_date(self) -> datetime.date:
        date: datetime.date = self.cleaned_data["date"]
        if not 1900 <= date.year <= 2999:
            raise forms.ValidationError("Check the year.")
        return date

    @property
    def item(self) -> Item:
        return Item(**{name: self.cleaned_data[name] for name in Item._fields})


class ReversalForm(forms.Form):
    why = NoteField(error_messages={"required": "Say why. It is kept in the ledger."})


class AddressForm(forms.Form):
    address = forms.EmailField(label="Email address", max_length=254)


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

        awards = _awards(books.season) | {_key(each): each.title for each in prizes.specials}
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


def _awards(season: SeasonResult) -> dict[str, str]:
    """The lists that this league has: each for the whole league, then for each division."""
    rules = season.rules
    of_bowlers = [
        name for name in by_division(season.facts.registrations, lambda each: each.division) if name
    ]
    of_teams = [
        division_title(name) for name in by_division(season.facts.teams, lambda each: each.division) if name
    ]
    specials = []
    for award in facts.AWARDS:
        is_teams = award.startswith(facts.TEAM)
        has_handicap = rules.has_handicaps if is_teams else rules.has_own_handicaps
        is_unused = (
            ("handicap" in award and not has_handicap)
            or (is_teams and rules.team_size == 1)
            or (award == "individual_points" and not rules.has_individual_points)
        )
        if not is_unused:
            specials += [Special(award, (), name) for name in ("", *(of_teams if is_teams else of_bowlers))]
    return {_key(each): each.title for each in specials}
