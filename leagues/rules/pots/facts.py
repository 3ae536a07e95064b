"""What is stored about a pot, and all that it sees of its entrants."""

from collections.abc import Collection, Mapping, Sequence
from types import MappingProxyType
from typing import Any, Final, NamedTuple, Self

from leagues.rules.money.facts import PlacePrize

MAX_POTS = 20
"""In one night."""
MAX_ENTRANTS = 2000
MAX_BRACKETS = 2000
"""In one set. It is also the most entries that one bowler can buy."""
MAX_PRIZES = 200
MAX_SEED = 2**53 - 1
"""Any program reads a number this large from JSON exactly."""
KEY_LENGTH = 40
NAME_LENGTH = 60

BRACKETS: Final = "brackets"
HIGH: Final = "high"
ELIMINATOR: Final = "eliminator"
DOUBLES: Final = "mystery-doubles"
KINDS = {BRACKETS: "Brackets", HIGH: "High score", ELIMINATOR: "Eliminator", DOUBLES: "Mystery doubles"}

BOTH: Final = "both"
NEXT_GAME: Final = "next-game"
DOWN: Final = "down"
UP: Final = "up"

PLACES: Final = 8
ROUNDS: Final = 3

Draw = Sequence[Sequence[int | None]]
"""Brackets of eight places, in which None is a bye, or else pairs."""


class PotTerms(NamedTuple):
    """What a pot costs and pays, how it is won, and who may enter. Amounts are in the smallest unit."""

    key: str
    name: str
    kind: str
    fee: int
    prizes: Sequence[PlacePrize] = ()
    handicap: bool = False
    games: Sequence[int] = ()
    """Empty for the usual ones. Ask `games_of`."""
    unit: int = 1
    rounding: str = DOWN
    ties: str = BOTH
    byes: bool = False
    best: int | None = None
    lives: int = 1
    division: str = ""
    lowest_average: int | None = None
    highest_average: int | None = None
    most_entries: int | None = None
    events: Sequence[str] = ()
    """At a tournament, the keys of the events whose games are the run. Empty for all."""
    squad: str = ""
    """At a tournament, the key of the only squad whose games count."""

    @property
    def is_drawn(self) -> bool:
        return self.kind in (BRACKETS, DOUBLES)

    @property
    def is_for_money(self) -> bool:
        return bool(self.fee or any(prize.amount for prize in self.prizes))

    @property
    def most_each(self) -> int:
        """How many entries one bowler may buy."""
        return (self.most_entries or MAX_BRACKETS) if self.kind == BRACKETS else 1

    def games_of(self, run_length: int) -> Sequence[int]:
        """The numbers of its games, in the order used."""
        return self.games or range(1, (ROUNDS if self.kind == BRACKETS else run_length) + 1)

    def to_json(self) -> dict[str, Any]:
        given = {name: value for name, value in self._asdict().items() if value != _USUAL.get(name, ...)}
        lists = {"prizes": [prize.to_json() for prize in self.prizes], "games": list(self.games)}
        return given | lists | ({"events": list(self.events)} if self.events else {})

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        lists = {"prizes": tuple(map(PlacePrize.from_json, data["prizes"])), "games": tuple(data["games"])}
        return cls(**{**data, **lists, "events": tuple(data.get("events", ()))})


_USUAL = PotTerms._field_defaults


class PotFacts(NamedTuple):
    """`entries` gives how many each player bought, by id. Nothing is payable while it `is_selling`.

    A draw outlasts the reopening of sales, so that it stands if a score comes in before they close again.
    Dealing puts `entries` in the order that it used, so the draw can be checked whatever becomes of them.
    """

    terms: PotTerms
    entries: Mapping[int, int] = MappingProxyType({})
    is_selling: bool = True
    seed: int | None = None
    draw: Draw | None = None
    times_dealt: int = 0
    was_dealt_late: bool = False

    @property
    def was_dealt(self) -> bool:
        """Even if that draw has gone since."""
        return bool(self.draw or self.times_dealt)

    def with_players(self, ids: Mapping[int, int]) -> "PotFacts":
        """With each player who is among `ids` under that other id."""
        entries: dict[int, int] = {}
        for player, bought in self.entries.items():
            kept = ids.get(player, player)
            entries[kept] = entries.get(kept, 0) + bought
        draw = self.draw and [[each and ids.get(each, each) for each in places] for places in self.draw]
        return self._replace(entries=entries, draw=draw)


class Run(NamedTuple):
    """One entrant's games, scratch. One that is None is still to come, unless its number is in `missed`."""

    games: Sequence[int | None]
    handicap: int = 0
    missed: Collection[int] = ()
    is_provisional: bool = False
    """The handicap may yet change."""

    def score(self, number: int, *, handicap: bool) -> int | None:
        """What a game counts for in a pot, or None while that is waiting."""
        pins = self.games[number - 1]
        if pins is None:
            return 0 if number in self.missed else None
        if not handicap:
            return pins
        return None if self.is_provisional else pins + self.handicap


Scores = Mapping[int, Sequence[int | None]]
"""What each entrant's games count for in one pot, in the pot's order."""
