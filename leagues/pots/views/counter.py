"""What the selling screen shows of a night: its bowlers, and what each has, owes and may buy."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from leagues.core.queries.pots import pot_books, pot_currency
from leagues.models import Season
from leagues.pots.queries import barred_from, is_fixed, juniors_of, pots_on_offer, purchases_before
from leagues.pots.rules.describing import describe_terms
from leagues.pots.rules.selling import Repeat, how_full, repeat_of
from leagues.rules.facts import RegistrationFacts
from leagues.rules.names import fold
from leagues.rules.pots.accounts import PotAccount
from leagues.rules.pots.facts import PotFacts
from leagues.rules.pots.nights import PotNight
from leagues.rules.searching import is_found, search_words

_LISTED_AT_FIRST = 12
_QUICK_COUNTS = (0, 1, 2, 3, 5, 10)


class PotOnOffer(NamedTuple):
    facts: PotFacts
    described: str
    how_full: str
    is_fixed: bool

    @property
    def is_open(self) -> bool:
        return self.facts.is_selling and not self.is_fixed

    @property
    def quick_counts(self) -> Sequence[int]:
        most = self.facts.terms.most_each
        return _QUICK_COUNTS if self.needs_box else range(most + 1)

    @property
    def needs_box(self) -> bool:
        return self.facts.terms.most_each >= len(_QUICK_COUNTS)


class Choice(NamedTuple):
    """One pot, for one bowler. `why_not` is why they can buy no more of it, or nothing."""

    pot: PotOnOffer
    held: int
    why_not: str


class Group(NamedTuple):
    """`key` is what `?all=` takes to list all `size` of them."""

    key: str
    title: str
    bowlers: Sequence["Customer"]
    size: int


@dataclass
class Customer:
    counter: "Counter"
    bowler: RegistrationFacts

    @property
    def team(self) -> str:
        team = self.bowler.team
        return self.counter.night.season.teams[team].name if team else "Substitute"

    @property
    def account(self) -> PotAccount:
        return self.counter.books.account(self.bowler.player)

    @property
    def is_junior(self) -> bool:
        return self.bowler.player in self.counter.juniors

    @cached_property
    def choices(self) -> list[Choice]:
        player, night = self.bowler.player, self.counter.night
        return [
            Choice(
                pot,
                pot.facts.entries.get(player, 0),
                barred_from(night, pot.facts.terms, player, is_junior=self.is_junior)
                if pot.is_open
                else "its sales are closed",
            )
            for pot in self.counter.pots
        ]

    @cached_property
    def repeat(self) -> Repeat | None:
        purchase = self.counter.purchases.get(self.bowler.player)
        if not (purchase and self.counter.is_open):
            return None
        why_not = {each.pot.facts.terms.key: each.why_not for each in self.choices}
        return repeat_of(purchase, self.counter.on_offer, why_not)


class Counter:
    def __init__(self, season: Season, night: PotNight) -> None:
        self.night, self.currency = night, pot_currency(season)
        self.books, self.juniors = pot_books(season, night), juniors_of(season)
        self.on_offer = pots_on_offer(season, night)
        self.pots = [
            PotOnOffer(pot, describe_terms(pot.terms, self.currency), how_full(pot), is_fixed(night, pot))
            for pot in self.on_offer.values()
        ]
        self.is_open = not season.is_archived and any(pot.is_open for pot in self.pots)
        self.purchases = purchases_before(season, night.week.number) if self.is_open else {}
        bowlers = sorted(night.season.registrations.values(), key=lambda bowler: fold(bowler.name))
        self.customers: Mapping[int, Customer] = {each.player: Customer(self, each) for each in bowlers}

    @property
    def can_close(self) -> bool:
        stored = [pot.facts for pot in self.night.pots]
        return any(pot.entries for pot in stored) and any(pot.is_selling for pot in stored)

    @property
    def can_reopen(self) -> bool:
        return any(not (pot.facts.is_selling or pot.is_fixed) for pot in self.pots)

    @property
    def refunded(self) -> list[Customer]:
        return [
            each
            for each in self.customers.values()
            if any(stake.refunded for _, stake in each.account.stakes)
        ]

    def groups(self, typed: str, whole: str) -> list[Group]:
        """Those who are found, or else everyone by where they stand. Only the group `whole` is listed whole."""

        def group(key: str, title: str, members: Iterable[Customer]) -> Group:
            everyone = list(members)
            return Group(key, title, everyone if key == whole else everyone[:_LISTED_AT_FIRST], len(everyone))

        everyone = self.customers.values()
        if words := search_words(typed):
            found = (each for each in everyone if is_found(words, f"{each.bowler.name} {each.team}"))
            # A team's name can hold the letters too, and must not crowd out the bowler.
            return [
                group("found", "Found", sorted(found, key=lambda it: not is_found(words, it.bowler.name)))
            ]
        last_week = max((purchase.week for purchase in self.purchases.values()), default=0)
        titles = {
            "owing": "Still to pay",
            "last": f"Bought in week {last_week}",
            "paid": "Paid",
            "rest": "Others",
        }
        places = {player: self._place_of(player, last_week) for player in self.customers}
        groups = (
            group(key, title, (each for each in everyone if places[each.bowler.player] == key))
            for key, title in titles.items()
        )
        return [each for each in groups if each.size and (self.is_open or each.key != "rest")]

    def _place_of(self, player: int, last_week: int) -> str:
        if player in self.books.accounts:
            return "owing" if self.books.account(player).owes else "paid"
        return "last" if player in self.purchases and self.purchases[player].week == last_week else "rest"
