"""Choose pots from the presets, and change a pot's terms."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.html import format_html

from leagues.money.forms.fields import AmountField, CurrencyField, PlaceField
from leagues.pots.rules.describing import describe_terms
from leagues.rules.divisions import by_division
from leagues.rules.money.amounts import USUAL_CURRENCY, Currency
from leagues.rules.names import one_line
from leagues.rules.pots.checks import terms_faults
from leagues.rules.pots.facts import (
    BOTH,
    BRACKETS,
    DOWN,
    ELIMINATOR,
    HIGH,
    MAX_BRACKETS,
    MAX_PRIZES,
    NAME_LENGTH,
    NEXT_GAME,
    UP,
    PotTerms,
)
from leagues.rules.settings import MAX_GAMES_A_NIGHT, MAX_SCORE
from leagues.rules.wording.phrases import ordinal
from leagues.web.submissions import EditForm

_SPARE_PRIZES = 4
_LIMITS = ("division", "lowest_average", "highest_average", "most_entries")
_RARE = ("games", "best", "lives", "ties", "byes", "unit", "rounding")
_GAMES = re.compile(r"\d{1,3}(?:[, ]+\d{1,3})*,?", re.ASCII)


class PresetsForm(forms.Form):
    """It asks for the currency unless that is known."""

    def __init__(
        self, data: QueryDict | None, presets: Mapping[str, PotTerms], known: Currency | None
    ) -> None:
        super().__init__(data)
        self._presets, self._known = presets, known
        shown_in = known or Currency(USUAL_CURRENCY)
        self.fields["presets"] = forms.MultipleChoiceField(
            label="Tick those to add",
            choices=[
                (
                    key,
                    format_html(
                        "<span>{} <small>{}</small></span>", terms.name, describe_terms(terms, shown_in)
                    ),
                )
                for key, terms in presets.items()
            ],
            widget=forms.CheckboxSelectMultiple,
            error_messages={"required": "Tick at least one."},
        )
        if not known:
            self.fields["currency"] = CurrencyField()

    @property
    def pots(self) -> list[PotTerms]:
        return [terms for key, terms in self._presets.items() if key in self.cleaned_data["presets"]]

    @property
    def currency(self) -> Currency:
        return self._known or Currency(self.cleaned_data["currency"])


class Bowling(NamedTuple):
    """What a pot is for. `run` is what its games are called together, and `divisions` are its bowlers'."""

    run: str
    games: int
    has_handicaps: bool
    divisions: Iterable[str]


class TermsForm(EditForm):
    """The fields that apply to a pot's kind."""

    def __init__(self, data: QueryDict | None, terms: PotTerms, currency: Currency, bowling: Bowling) -> None:
        super().__init__(data)
        self._old, self._bowling = terms, bowling
        boxes = max(len(terms.prizes), 2) if terms.kind == BRACKETS else len(terms.prizes) + _SPARE_PRIZES
        self._places = [f"prize{place}" for place in range(1, min(boxes, MAX_PRIZES) + 1)]
        self.fields |= _fields_for(terms, currency, bowling)
        if bowling.has_handicaps or terms.handicap:
            self.fields["handicap"] = forms.BooleanField(required=False, label="Add each bowler’s handicap")
        for place, name in enumerate(self._places, 1):
            # A number pad has no % key.
            box = forms.TextInput({"autocomplete": "off"})
            self.fields[name] = PlaceField(currency, required=False, label=ordinal(place), widget=box)
        self.initial = terms._asdict() | dict(
            zip(self._places, map(currency.plain_place, terms.prizes), strict=False)
        )
        self.initial |= {
            "fee": currency.plain(terms.fee),
            "unit": currency.plain(terms.unit),
            "games": ", ".join(map(str, terms.games)),
        }

    @property
    def prizes(self) -> list[forms.BoundField]:
        return [self[name] for name in self._places]

    @property
    def tucked_away(self) -> list[tuple[str, list[forms.BoundField], bool]]:
        """Each group's heading and fields, and whether it has an error to show."""
        return [
            (
                heading,
                [self[name] for name in names if name in self.fields],
                any(name in self.errors for name in names),
            )
            for heading, names in (("Who may enter", _LIMITS), ("Games and other rules", _RARE))
        ]

    @property
    def terms(self) -> PotTerms:
        typed = {name: value for name, value in self.cleaned_data.items() if name in PotTerms._fields}
        return self._old._replace(
            **typed, prizes=tuple(filter(None, map(self.cleaned_data.get, self._places)))
        )

    def clean_name(self) -> str:
        if name := one_line(self.cleaned_data["name"]):
            return name
        raise forms.ValidationError("Enter a name.")

    def clean_games(self) -> tuple[int, ...]:
        text = self.cleaned_data["games"]
        if text and not _GAMES.fullmatch(text):
            raise forms.ValidationError("Type the games’ numbers, such as 1, 2, 3.")
        return tuple(map(int, re.findall(r"\d+", text)))

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        terms = self.terms
        for name in self._places[: len(terms.prizes)]:
            if self.cleaned_data[name] is None:
                self.add_error(name, "A later place has a prize, so give this one too. It can be 0.")
        for fault in terms_faults(terms, self._bowling.games, self._bowling.run):
            name = str(fault.path[0])
            self.add_error(name if name in self.fields else None, f"{fault.text.capitalize()}.")
        return self.cleaned_data


def _fields_for(terms: PotTerms, currency: Currency, bowling: Bowling) -> dict[str, forms.Field]:
    usual_games = "the first three" if terms.kind == BRACKETS else "all of them"
    fields: dict[str, forms.Field] = {
        "name": forms.CharField(max_length=NAME_LENGTH),
        "fee": AmountField(currency, help_text="For one entry."),
        "lowest_average": forms.IntegerField(required=False, min_value=0, max_value=MAX_SCORE),
        "highest_average": forms.IntegerField(
            required=False,
            min_value=0,
            max_value=MAX_SCORE,
            help_text=f"The average that a bowler brings to the {bowling.run}.",
        ),
        "games": forms.CharField(
            required=False,
            max_length=40,
            help_text=f"Their numbers, in the order used. If empty, {usual_games}.",
        ),
        "unit": AmountField(currency, label="Round each prize to"),
        "rounding": forms.ChoiceField(choices=[(DOWN, "Down"), (UP, "Up")]),
    }
    known = [*by_division(bowling.divisions, str), terms.division]
    if divisions := {name.casefold(): name for name in known if name}.values():
        choices = [("", "Any"), *((name, name) for name in divisions)]
        fields["division"] = forms.ChoiceField(required=False, choices=choices)
    if terms.kind == BRACKETS:
        fields["most_entries"] = forms.IntegerField(
            required=False, min_value=1, max_value=MAX_BRACKETS, label="Most entries for each bowler"
        )
        fields["ties"] = forms.ChoiceField(
            label="A tie before the final",
            choices=[(BOTH, "Both go on"), (NEXT_GAME, "The next game decides")],
        )
        fields["byes"] = forms.BooleanField(
            required=False,
            label="Allow a bye",
            help_text="Seven can fill a bracket, whose first prize is one fee less.",
        )
    if terms.kind == HIGH:
        fields["best"] = forms.IntegerField(
            required=False, label="Count only the best", help_text="How many games. If empty, all count."
        )
    if terms.kind == ELIMINATOR:
        fields["lives"] = forms.IntegerField(min_value=1, max_value=max(MAX_GAMES_A_NIGHT, terms.lives))
    return fields
