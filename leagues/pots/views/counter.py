"""What the selling screen shows of a night: its bowlers, and what each has, owes and may buy."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from leagues.core.queries.pots import pot_books, pot_currency
from leagues.models import Season
from leagues.pots.queries import juniors_of, pots_on_offer, purchases_before
from leagues.pots.rules.describing import describe_terms
from leagues.pots.rules.selling import Repeat, how_full, repeat_of
from leagues.pots.services.league_night import LeagueNight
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
    """`key` is what `?all=` takes to show all its members, and not just the first `listed`."""

    key: str
    title: str
    members: Sequence["Customer"]
    listed: int

    @property
    def shown(self) -> Sequence["Customer"]:
        return self.members[: self.listed]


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
        player = self.bowler.player
        return [
            Choice(
                pot,
                pot.facts.entries.get(player, 0),
                self.counter.host.barred_from(pot.facts.terms, player, is_junior=self.is_junior)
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
        self.host = LeagueNight(season, night.week.number)
        self.books, self.juniors = pot_books(season, night), juniors_of(season)
        self.on_offer = pots_on_offer(season, night)
        self.pots = [
            PotOnOffer(pot, describe_terms(pot.terms, self.currency), how_full(pot), self.host.is_fixed(pot))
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
        """Those who are found, or else everyone by where they stand. The group `whole` is listed whole."""
        groups = self._found(words) if (words := search_words(typed)) else self._by_place()
        return [each._replace(listed=len(each.members)) if each.key == whole else each for each in groups]

    def _found(self, words: list[str]) -> list[Group]:
        found = [
            each for each in self.customers.values() if is_found(words, f"{each.bowler.name} {each.team}")
        ]
        # A team's name can hold the letters too, and must not crowd out the bowler.
        found.sort(key=lambda each: not is_found(words, each.bowler.name))
        return [Group("found", "Found", found, _LISTED_AT_FIRST)]

    def _by_place(self) -> list[Group]:
        last_week = max((purchase.week for purchase in self.purchases.values()), default=0)
        owing: list[Customer] = []
        paid: list[Customer] = []
        last: list[Customer] = []
        rest: list[Customer] = []
        for player, customer in self.customers.items():
            if player in self.books.accounts:
                account = customer.account
                (owing if account.owes or account.fees_in_doubt else paid).append(customer)
            elif self.is_open:
                is_recent = player in self.purchases and self.purchases[player].week == last_week
                (last if is_recent else rest).append(customer)
        # The page stays short: those who are less likely to come to the table are behind a link.
        groups = [
            Group("owing", "Not paid yet", owing, _LISTED_AT_FIRST),
            Group("last", f"Bought in week {last_week}", last, _LISTED_AT_FIRST),
            Group(
                "rest",
                "Others" if owing or last or paid else "Bowlers",
                rest,
                0 if last else _LISTED_AT_FIRST,
            ),
            Group("paid", "Paid", paid, 0),
        ]
        return [each for each in groups if each.members]
