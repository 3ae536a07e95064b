"""What is stored about a season's money. The books are worked out from these and the season's replay."""

import datetime
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import Any, Final, NamedTuple, Protocol, Self

from leagues.rules.facts import WeekFacts
from leagues.rules.season.awards import TITLES
from leagues.rules.settings import HIGHS, MAX_WEEKS

MAX_LINES = 50_000
MAX_SPECIALS = 40
MAX_SPECIAL_PLACES = 10

PAYMENT: Final = "payment"
REFUND: Final = "refund"
CHARGE: Final = "charge"
WRITE_OFF: Final = "write_off"
PAYOUT: Final = "payout"
PAYOUT_RETURNED: Final = "payout_returned"
INCOME: Final = "income"
EXPENSE: Final = "expense"
LINEAGE_PAID: Final = "lineage_paid"
SECRETARY_PAID: Final = "secretary_paid"
FROM_SIDE_ACTION: Final = "from_side_action"
TO_PRIZE_FUND: Final = "to_prize_fund"
HOUSE_OUT: Final = "house_out"
HOUSE_IN: Final = "house_in"
ADDED_MONEY: Final = "added_money"
OVERPAID: Final = "overpaid"
UNDERPAID: Final = "underpaid"
KINDS = {
    PAYMENT: "Payment",
    REFUND: "Refund",
    CHARGE: "Charge",
    WRITE_OFF: "Write-off",
    PAYOUT: "Paid out",
    PAYOUT_RETURNED: "Payout returned",
    INCOME: "Income",
    EXPENSE: "Expense",
    LINEAGE_PAID: "Paid to the centre",
    SECRETARY_PAID: "Paid to the secretary",
    FROM_SIDE_ACTION: "From the side action",
    TO_PRIZE_FUND: "Passed to the prize fund",
    HOUSE_OUT: "Taken out by the house",
    HOUSE_IN: "Put in by the house",
    ADDED_MONEY: "Added money received",
    OVERPAID: "Overpaid after a correction",
    UNDERPAID: "Underpaid after a correction",
}
OF_CORRECTIONS: Final = (OVERPAID, UNDERPAID)
"""These only record where a correction left a bowler's winnings. They change no amount that is due."""
OF_THE_HOUSE: Final = (HOUSE_OUT, TO_PRIZE_FUND, HOUSE_IN)
OF_BOWLERS: Final = (PAYMENT, REFUND, CHARGE, WRITE_OFF, PAYOUT, PAYOUT_RETURNED, *OF_CORRECTIONS)
OF_THE_FUND: Final = (CHARGE, WRITE_OFF, INCOME, EXPENSE, FROM_SIDE_ACTION)
OF_PRIZES: Final = (PAYOUT, PAYOUT_RETURNED)
POT_KINDS: Final = (PAYMENT, REFUND, *OF_PRIZES, *OF_THE_HOUSE, *OF_CORRECTIONS)
"""What the side action's ledger can hold."""
DUES_KINDS: Final = tuple(kind for kind in KINDS if kind not in (*OF_THE_HOUSE, *OF_CORRECTIONS, ADDED_MONEY))
TYPED_KINDS: Final = tuple(kind for kind in DUES_KINDS if kind != FROM_SIDE_ACTION)
"""What a treasurer can enter. A line from the side action is only ever written with its other half."""
OF_THE_DIRECTOR: Final = (ADDED_MONEY, LINEAGE_PAID, EXPENSE, INCOME, HOUSE_OUT, HOUSE_IN)
"""A tournament's lines that are no bowler's."""
TOURNAMENT_KINDS: Final = (PAYMENT, REFUND, WRITE_OFF, *OF_PRIZES, *OF_THE_DIRECTOR)
"""What a tournament's ledger can hold."""
CASH_SIGNS = (
    dict.fromkeys(KINDS, -1)
    | dict.fromkeys((PAYMENT, PAYOUT_RETURNED, INCOME, FROM_SIDE_ACTION, HOUSE_IN, ADDED_MONEY), 1)
    | dict.fromkeys((CHARGE, WRITE_OFF, *OF_CORRECTIONS), 0)
)
"""Whether each kind brings cash in or takes it out."""

TEAM: Final = "team_"
AWARDS = {key: ("high " * (key in HIGHS) + title).capitalize() for key, title in TITLES.items()} | {
    TEAM + key: f"Team high {title}" for key, title in HIGHS.items()
}


class Rate(NamedTuple):
    """One position's fee for a night, from `week` until a later rate begins."""

    week: int = 1
    lineage: int = 0
    prize: int = 0
    secretary: int = 0
    absent_fee: int | None = None
    substitutes_pay: bool = False

    @property
    def fee(self) -> int:
        return self.lineage + self.prize + self.secretary


class Named(Protocol):
    """A season's bowler or a tournament's, as a ledger shows them."""

    @property
    def name(self) -> str: ...


class MoneyLine(NamedTuple):
    """A line of the ledger. One that `reverses` another, by number, repeats it with the amount negated.

    One that was entered for a league night belongs to that `week`, by number, wherever the week is moved.
    """

    number: int
    date: datetime.date
    kind: str
    amount: int
    player: int | None = None
    note: str = ""
    reverses: int | None = None
    by: str = ""
    at: datetime.datetime | None = None
    week: int | None = None

    @property
    def label(self) -> str:
        return KINDS[self.kind] + (f", reversing line {self.reverses}" if self.reverses else "")

    @property
    def cash(self) -> int:
        """What it brings in. Below zero, it takes cash out."""
        return CASH_SIGNS[self.kind] * self.amount

    @property
    def is_reversible(self) -> bool:
        return not self.reverses and self.kind not in OF_CORRECTIONS

    @property
    def substance(self) -> tuple[object, ...]:
        """All of it that can never change."""
        return self.date, self.kind, self.amount, self.player, self.reverses

    def reversed_as(self, number: int) -> "MoneyLine":
        """It keeps the date and the week, so that a night's cash comes right."""
        return self._replace(
            number=number, amount=-self.amount, reverses=self.number, note="", by="", at=None
        )


def standing_lines(lines: Sequence[MoneyLine]) -> list[MoneyLine]:
    """Those that neither reverse another nor have been reversed."""
    taken_back = {line.reverses for line in lines}
    return [line for line in lines if not line.reverses and line.number not in taken_back]


def taken_in(lines: Iterable[MoneyLine], week: int) -> int:
    """A week's payments, less its refunds."""
    cash = (line for line in lines if line.week == week and line.kind in (PAYMENT, REFUND))
    return max(sum(line.cash for line in cash), 0)


def weeks_by_date(weeks: Iterable[WeekFacts]) -> dict[datetime.date, int]:
    """The week that a line of each date belongs to: the first that night, or the one called off."""
    last_first = sorted(weeks, key=lambda week: -week.number)
    called_off = {date: week.number for week in last_first for date in week.called_off}
    return called_off | {week.date: week.number for week in last_first}


class Basis(NamedTuple):
    """Each bowler's prize less fees, just before a change moved a payout. The ledger had so many `lines`."""

    lines: int
    earned: Mapping[int, int]


class PlacePrize(NamedTuple):
    """An amount, or else a percentage of what the specials leave."""

    amount: int = 0
    percent: Decimal | None = None

    def out_of(self, left: int) -> int:
        return self.amount if self.percent is None else int(max(left, 0) * self.percent / 100)

    def to_json(self) -> int | str:
        return self.amount if self.percent is None else f"{self.percent:f}%"

    @classmethod
    def from_json(cls, value: int | str) -> Self:
        return cls(percent=Decimal(value.removesuffix("%"))) if isinstance(value, str) else cls(value)


class Special(NamedTuple):
    """Prizes for the first places on an award list: a division's, or else the whole league's."""

    award: str
    amounts: Sequence[int]
    division: str = ""

    @property
    def title(self) -> str:
        return AWARDS[self.award] + (f" ({self.division})" if self.division else "")


class PrizeList(NamedTuple):
    places: Sequence[PlacePrize] = ()
    specials: Sequence[Special] = ()

    def to_json(self) -> dict[str, Any]:
        places = [each.to_json() for each in self.places]
        specials = [each._asdict() | {"amounts": list(each.amounts)} for each in self.specials]
        return {"places": places, "specials": specials} if places or specials else {}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        places = map(PlacePrize.from_json, data.get("places", ()))
        return cls(list(places), [Special(**each) for each in data.get("specials", ())])


class MoneyFacts(NamedTuple):
    """`rates` are in order, and the first is from week 1. `currency` is an ISO 4217 code.

    Amounts are in units of its `decimals`, which are None where there are no books.
    """

    currency: str
    rates: Sequence[Rate]
    prizes: PrizeList = PrizeList()
    ledger: Sequence[MoneyLine] = ()
    decimals: int | None = None
    bases: Sequence[Basis] = ()

    def rate_in(self, week: int) -> Rate:
        return [rate for rate in self.rates if rate.week <= max(week, 1)][-1]


def with_rate(rates: Sequence[Rate], new: Rate) -> list[Rate]:
    """The rates, with `new` in force from its week to the season's end."""
    earlier = [rate for rate in rates if rate.week < new.week] or ([Rate()] if new.week > 1 else [])
    is_same = earlier and earlier[-1]._replace(week=new.week) == new
    return earlier if is_same else [*earlier, new]


def renumbered(rates: Sequence[Rate], first: int, by: int) -> list[Rate]:
    """The rates, when the weeks from `first` on have `by` added to their numbers."""
    moved = [rates[0]]
    for rate in rates[1:]:
        moved = with_rate(moved, rate._replace(week=min(rate.week + by * (rate.week >= first), MAX_WEEKS)))
    return moved
