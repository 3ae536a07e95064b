"""What pots are run at. A league night is one such host, and a tournament is another."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Protocol, Self

from leagues.core.queries.pots import pot_currency
from leagues.core.services.writing import Actor, Write
from leagues.models import Competition
from leagues.pots.rules.selling import Purchase
from leagues.rules.money.amounts import Currency
from leagues.rules.money.facts import MoneyLine
from leagues.rules.pots.facts import PotFacts, PotTerms
from leagues.rules.pots.results import PotResult


class Bowler(Protocol):
    @property
    def player(self) -> int: ...
    @property
    def code(self) -> str: ...
    @property
    def name(self) -> str: ...


class Host(ABC):
    """Its pots and bowlers, as they are when they are first asked for."""

    competition: Competition
    within: str
    """What kind of competition that is."""
    prefix = only_prefix = ""
    """What comes before a pot's name in the log, and before a change to its terms."""

    @property
    def currency(self) -> Currency:
        return pot_currency(self.competition)

    def name(self, player: int) -> str:
        return self.bowlers[player].name

    def is_fixed(self, pot: PotFacts) -> bool:
        """Whether it has been dealt, and can never be dealt again."""
        return pot.was_dealt and self.has_score(pot.terms, pot.entries)

    def last_purchases(self) -> Mapping[int, Purchase]:
        """By player, where there was a last time."""
        return {}

    @property
    @abstractmethod
    def title(self) -> str:
        """As in "Closed the sales of week 2"."""

    @property
    @abstractmethod
    def pots(self) -> Sequence[PotResult]:
        """Those that are stored."""

    @property
    @abstractmethod
    def bowlers(self) -> Mapping[int, Bowler]: ...

    @abstractmethod
    def on_offer(self) -> Mapping[str, PotFacts]:
        """By key."""

    @abstractmethod
    def customers(self) -> Mapping[int, str]:
        """The players to list at the counter, each with their team or lane."""

    @abstractmethod
    def juniors(self) -> Collection[int]: ...

    @abstractmethod
    def barred_from(self, terms: PotTerms, player: int, *, is_junior: bool) -> str:
        """Why a bowler may not enter, or nothing."""

    @abstractmethod
    def has_score(self, terms: PotTerms, players: Collection[int]) -> bool:
        """Whether any of these players has bowled so much as a ball in one of a pot's games."""

    @abstractmethod
    def lines(self) -> Sequence[MoneyLine]:
        """The lines of the ledger that may be for its pots."""

    @abstractmethod
    def changing(
        self, actor: Actor, *, is_running: bool = False
    ) -> AbstractContextManager[tuple[Write, Self]]:
        """Gives the host as it is under the lock. Only a write that notes something is logged.

        Closing, reopening and changing pots is running them. That outdates such forms, as no sale does.
        """

    @abstractmethod
    def store(self, write: Write, *pots: PotFacts) -> None:
        """In place of its pots with the same keys. Call it once in a write."""

    @abstractmethod
    def compare(self, write: Write) -> bool:
        """After storing, put what has moved in the preview. Returns whether paid winnings have."""
