"""Each prize fund, of a division of an event or of all-events: what it holds, and what it should pay."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from leagues.rules.divisions import division_title
from leagues.rules.money.facts import PlacePrize
from leagues.rules.names import name_key
from leagues.rules.pots.prizes import exact_prizes
from leagues.tournaments.rules.events import EventResult, Placing
from leagues.tournaments.rules.facts import ALL_EVENTS, MAX_PLACES, Purse
from leagues.tournaments.rules.purses import prizes_in
from leagues.tournaments.rules.results import AllEventsResult, TournamentResult


class Fund(NamedTuple):
    """`event` is a key, and empty for all-events. It has a placing for each entry that paid into it."""

    event: str
    event_name: str
    division: str
    is_divided: bool
    purse: Purse
    team_size: int
    amount: int
    placings: Sequence[Placing]
    is_bowled: bool

    @property
    def title(self) -> str:
        return self.event_name + f", {division_title(self.division)}" * self.is_divided

    @property
    def fee_count(self) -> int:
        return len(self.placings) * self.team_size

    @property
    def added(self) -> int:
        return self.amount - self.fee_count * self.purse.fee.prizes

    @property
    def lineage(self) -> int:
        return self.fee_count * self.purse.fee.lineage

    @property
    def expenses(self) -> int:
        return self.fee_count * self.purse.fee.expenses

    @property
    def prizes(self) -> Sequence[PlacePrize]:
        return prizes_in(self.purse, self.division)

    @property
    def lacks_list(self) -> bool:
        return bool(self.amount) and not self.prizes

    @property
    def is_decided(self) -> bool:
        return self.is_bowled and not (self.lacks_list and self.placings)

    @property
    def placed(self) -> int:
        return sum(placing.place is not None for placing in self.placings)

    @property
    def listed(self) -> int:
        """What its list adds up to."""
        return int(sum(exact_prizes(self.prizes, self.amount)))

    @property
    def unlisted(self) -> int:
        """What its list leaves. Below zero, the list is over the fund."""
        return self.amount - self.listed

    @property
    def won(self) -> int:
        """The prizes that are decided."""
        return sum(placing.prize for placing in self.placings if placing.is_decided)

    @property
    def held(self) -> int:
        """For the places that are not decided."""
        return 0 if self.is_decided else self.amount - self.won

    @property
    def unspent(self) -> int:
        """What the prizes of the places that were filled leave, before rounding. It can be below zero."""
        filled = exact_prizes(self.prizes[: self.placed], self.amount)
        return self.amount - int(sum(filled)) if self.is_decided else 0

    @property
    def rounded_off(self) -> int:
        """What rounding left. Below zero, it cost this."""
        return self.amount - self.won - self.held - self.unspent

    def with_list(self, prizes: Sequence[PlacePrize], *, ratio: int, unit: int, rounding: str) -> "Fund":
        """The lists of the other divisions stay as they are."""
        own = name_key(self.division)
        lists = {name: each for name, each in self.purse.division_prizes.items() if name_key(name) != own}
        purse = self.purse._replace(ratio=ratio, unit=unit, rounding=rounding, division_prizes=lists)
        if self.is_divided:
            return self._replace(purse=purse._replace(division_prizes=lists | {self.division: tuple(prizes)}))
        return self._replace(purse=purse._replace(prizes=tuple(prizes)))


Funds = Mapping[tuple[str, str], Fund]
"""By `fund_key`."""


def fund_key(event: str, division: str) -> tuple[str, str]:
    return event, name_key(division)


def prize_funds(result: TournamentResult) -> Funds:
    """An event with no entries has one too, which holds any added money."""
    funds = [fund for event in result.events.values() for fund in _of_event(event)]
    funds += _of_all_events(result.all_events) if result.all_events else ()
    return {fund_key(fund.event, fund.division): fund for fund in funds}


def _of_event(event: EventResult) -> Iterator[Fund]:
    it, is_divided = event.facts, any(division.name for division in event.divisions)
    empty = Fund(it.key, it.name, "", is_divided, it.purse, it.team_size, it.purse.added, (), it.is_closed)
    if not event.divisions:
        yield empty
    for each in event.divisions:
        placings = [event.placings[code] for code in each.entries]
        yield empty._replace(
            division=each.name, amount=each.fund, placings=placings, is_bowled=each.is_decided
        )


def _of_all_events(result: AllEventsResult) -> Iterator[Fund]:
    purse, is_divided = result.facts.purse, any(division.name for division in result.divisions)
    empty = Fund("", ALL_EVENTS, "", is_divided, purse, 1, purse.added, (), result.is_decided)
    if not result.divisions:
        yield empty
    for each in result.divisions:
        placings = [result.placings[player] for player in each.places]
        yield empty._replace(division=each.name, amount=each.fund, placings=placings)


def places_to_pay(entries: int, ratio: int) -> int:
    """1 in `ratio`, to the nearest, with a half going up."""
    return max((2 * entries + ratio) // (2 * ratio), 1)


def proposed_prizes(fund: Fund, *, ratio: int, unit: int) -> list[PlacePrize]:
    """In whole units, falling by even steps to no less than an entry's prize fee.

    It pays fewer places than the ratio gives only if the fund or the field cannot fill them.
    """
    units = fund.amount // unit
    if not units:
        return []
    least = max(-(-fund.purse.fee.prizes * fund.team_size // unit), 1)
    places = max(min(places_to_pay(len(fund.placings), ratio), units // least, fund.placed, MAX_PLACES), 1)
    if places == 1:
        return [PlacePrize(units * unit)]
    # The last prize is also no less than one step, so that a large fund does not all go to the top.
    last = max(least, 2 * units // (places * (places + 1)))
    spread, steps = units - last * places, places * (places - 1) // 2
    amounts = [last + spread * above // steps for above in reversed(range(places))]
    spare = units - sum(amounts)
    return [PlacePrize((amount + (at < spare)) * unit) for at, amount in enumerate(amounts)]
