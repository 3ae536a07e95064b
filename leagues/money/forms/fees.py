"""The weekly fee, and its currency."""

from django import forms
from django.http import QueryDict

from leagues.money.forms.fields import AmountField, CurrencyField
from leagues.rules.money.amounts import USUAL_CURRENCY, currency_of, is_currency
from leagues.rules.money.facts import MoneyFacts, Rate
from leagues.rules.season.replay import SeasonResult


class FeesForm(forms.Form):
    def __init__(self, data: QueryDict | None, money: MoneyFacts, season: SeasonResult) -> None:
        super().__init__(data)
        chosen = self.data.get("currency", "")
        currency = currency_of(money, chosen if is_currency(chosen) else money.currency or USUAL_CURRENCY)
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
                help_text="What an absentee pays instead, all to the prize fund. If empty, the full fee.",
            ),
            "substitutes_pay": forms.BooleanField(
                required=False, label="Substitutes pay, instead of the bowler they fill in for"
            ),
            "week": forms.TypedChoiceField(
                label="From",
                coerce=int,
                choices=list(weeks.items()),
                help_text="Earlier weeks stay as they are.",
            ),
            "currency": CurrencyField(currency.code),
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
