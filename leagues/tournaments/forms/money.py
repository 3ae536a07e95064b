"""The desk's buttons, a line for the ledger, and a prize list."""

from typing import Any

from django import forms
from django.http import QueryDict

from leagues.money.forms.fields import AmountField, NoteField
from leagues.money.forms.ledger import LedgerForm
from leagues.rules.money.amounts import Currency, InvalidAmount
from leagues.rules.money.facts import KINDS, OF_THE_DIRECTOR, PlacePrize
from leagues.rules.pots.facts import DOWN, UP
from leagues.rules.wording.phrases import ordinal
from leagues.tournaments.rules.facts import MAX_PLACES
from leagues.tournaments.rules.funds import Fund, proposed_prizes

_MOST_RATIO = 100


class BowlerForm(forms.Form):
    """Whom a button is for, and the amount that the page showed for them."""

    player = forms.IntegerField(min_value=1, max_value=2**63 - 1)
    was = forms.IntegerField()
    unpaid = forms.IntegerField(required=False)


class LineForm(LedgerForm):
    kind = forms.ChoiceField(label="What", choices=[(kind, KINDS[kind]) for kind in OF_THE_DIRECTOR])

    def __init__(self, data: QueryDict | None, currency: Currency, known: int) -> None:
        super().__init__(data, initial={"known": known})
        self.fields["amount"] = AmountField(currency)
        self.fields["note"] = NoteField(required=False)


class PrizeListForm(forms.Form):
    """It starts from the list that is saved, or else from a proposal."""

    ratio = forms.IntegerField(label="Pay 1 entry in", min_value=1, max_value=_MOST_RATIO)
    rounding = forms.ChoiceField(label="Round", choices=[(DOWN, "Down"), (UP, "Up")])
    prizes = forms.CharField(
        required=False,
        strip=False,
        help_text="One on each line, from first place down: an amount, or a percentage such as 40%. "
        "A team’s prize is for the whole team.",
        widget=forms.Textarea({"rows": 10, "spellcheck": "false"}),
    )

    def __init__(
        self, data: QueryDict | None, fund: Fund, currency: Currency, *, proposes: bool = False
    ) -> None:
        super().__init__(data)
        self.fund, self.currency, self.proposes, purse = fund, currency, proposes, fund.purse
        self.fields["unit"] = AmountField(currency, label="To units of")
        self.first_list = fund.prizes or proposed_prizes(fund, ratio=purse.ratio, unit=purse.unit)
        self.initial = {
            "ratio": purse.ratio,
            "unit": currency.plain(purse.unit),
            "rounding": purse.rounding,
            "prizes": "\n".join(map(currency.plain_place, self.first_list)),
        }

    def clean_unit(self) -> int:
        if not (unit := self.cleaned_data["unit"]):
            raise forms.ValidationError(f"It must be at least {self.currency.show(1)}.")
        return int(unit)

    def clean_prizes(self) -> list[PlacePrize]:
        lines = [] if self.proposes else list(filter(str.strip, self.cleaned_data["prizes"].splitlines()))
        if len(lines) > MAX_PLACES:
            raise forms.ValidationError(f"A list can pay at most {MAX_PLACES:,} places, not {len(lines):,}.")
        prizes = []
        for place, line in enumerate(lines, 1):
            try:
                prizes.append(self.currency.read_place(line))
            except InvalidAmount as error:
                raise forms.ValidationError(f"{ordinal(place)} place: {error}") from error
        return prizes

    def clean(self) -> None:
        if self.proposes and not self.errors:
            given: dict[str, Any] = self.cleaned_data
            given["prizes"] = proposed_prizes(self.fund, ratio=given["ratio"], unit=given["unit"])
            typed = {name: self.data.get(name) for name in self.fields}
            self.data = typed | {"prizes": "\n".join(map(self.currency.plain_place, given["prizes"]))}

    @property
    def shown(self) -> Fund:
        """The fund, with the list that is in the form if that can be read."""
        if self.is_bound:
            return (
                self.fund if set(self.errors) & set(self.fields) else self.fund.with_list(**self.cleaned_data)
            )
        purse = self.fund.purse
        return self.fund.with_list(
            self.first_list, ratio=purse.ratio, unit=purse.unit, rounding=purse.rounding
        )
