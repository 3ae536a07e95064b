"""Fees and prize lists in words."""

from leagues.rules.money.amounts import Currency
from leagues.rules.money.facts import PlacePrize, PrizeList, Rate
from leagues.rules.money.prizes import Payout
from leagues.rules.wording.phrases import listed, ordinal


def describe_rate(rate: Rate, currency: Currency) -> str:
    show = currency.show
    parts = {"lineage": rate.lineage, "prize fund": rate.prize, "secretary": rate.secretary}
    split = listed([f"{show(amount)} {part}" for part, amount in parts.items() if amount])
    terms = [f"{show(rate.fee)} ({split})" if split else "no fee"]
    terms += [] if rate.absent_fee is None else [f"{show(rate.absent_fee)} if absent"]
    return ", ".join([*terms, *["substitutes pay"] * rate.substitutes_pay])


def describe_place(place: PlacePrize, currency: Currency) -> str:
    return currency.show(place.amount) if place.percent is None else currency.plain_place(place)


def describe_prizes(prizes: PrizeList, currency: Currency) -> str:
    parts = [f"{ordinal(at)} {describe_place(each, currency)}" for at, each in enumerate(prizes.places, 1)]
    parts += [f"{each.title} {' / '.join(map(currency.show, each.amounts))}" for each in prizes.specials]
    return ", ".join(parts) or "all point money"


def over_the_fund(payout: Payout, currency: Currency) -> list[str]:
    """A warning, if the prize list needs one."""
    over = currency.show(payout.over)
    return [f"The prize list is {over} over the fund, so it pays nothing."] if payout.over else []
