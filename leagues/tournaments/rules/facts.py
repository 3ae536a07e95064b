"""What is stored about a tournament. Players go by their ids, and entries by their codes.

An `id` is that of a stored row, or 0. Amounts are in the currency's smallest unit.
"""

import datetime
from collections.abc import Collection, Mapping, Sequence
from types import MappingProxyType
from typing import Any, Final, Literal, NamedTuple, Self

from leagues.rules.money.facts import PlacePrize
from leagues.rules.playoffs.plan import KNOCKOUT, STEPLADDER
from leagues.rules.pots.facts import DOWN, PotFacts
from leagues.rules.settings import Rules
from leagues.rules.tournaments import STAGE_TITLES

MAX_BOWLERS = 5000
MAX_EVENTS = 20
MAX_SQUADS = 200
MAX_ENTRIES = 12_000
MAX_GAMES = 100_000
"""Each of these five is for the whole tournament."""
MAX_EVENT_GAMES = 60
"""In one event's qualifying, or in one block."""
MAX_STAGES = 8
MAX_IN_MATCHES = 128
"""How many a stage other than a block can keep."""
MAX_BEST_OF = 7
MAX_PLACES = 1000
MAX_LANE = 200
MAX_TOURNAMENT_POTS = 1200
"""As many as a league night can have, for each of 60 squads."""
SERIES: Final = "series"
"""What a pot's faults call the games of its events."""

HANDICAP_SETTINGS: Final = (
    *("handicap_percent", "handicap_basis", "handicap_max"),
    *("handicap_negative", "handicap_rounding", "division_rules"),
)
"""Those of a league's settings that a tournament uses."""

ALL_EVENTS: Final = "All-events"
BLOCK: Final = "block"
ROUND_ROBIN: Final = "round-robin"
STAGE_KINDS = {kind: STAGE_TITLES[kind] for kind in (BLOCK, ROUND_ROBIN, STEPLADDER, KNOCKOUT)}
STAGE_SHAPE: Final = ("keep", "game_count", "position_round", "best_of")
"""What cannot change once a stage has its seeds."""

MISSED: Final = "missed"
Cell = int | Literal["missed"] | None
"""One game: its scratch pins, or None while it is still to be bowled."""
Pairings = Sequence[Sequence[Sequence[int]]]
"""Rounds of pairs of seeds."""

_NOTHING: Mapping[Any, Any] = MappingProxyType({})


class Fee(NamedTuple):
    """What one bowler pays for one entry."""

    prizes: int = 0
    lineage: int = 0
    expenses: int = 0

    @property
    def total(self) -> int:
        return self.prizes + self.lineage + self.expenses


class Purse(NamedTuple):
    """What an event costs and pays. Each division pays `prizes`, unless it has `division_prizes` of its own.

    A percentage is of that division's fund. `ratio` is only for proposing a list: 1 in so many is paid.
    """

    fee: Fee = Fee()
    added: int = 0
    ratio: int = 5
    prizes: Sequence[PlacePrize] = ()
    division_prizes: Mapping[str, Sequence[PlacePrize]] = _NOTHING
    unit: int = 1
    rounding: str = DOWN

    def to_json(self) -> dict[str, Any]:
        return self._asdict() | {
            "fee": self.fee._asdict(),
            "prizes": [prize.to_json() for prize in self.prizes],
            "division_prizes": {
                name: [prize.to_json() for prize in own] for name, own in self.division_prizes.items()
            },
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        if not data:
            return cls()
        divided = {
            name: tuple(map(PlacePrize.from_json, own)) for name, own in data["division_prizes"].items()
        }
        prizes = tuple(map(PlacePrize.from_json, data["prizes"]))
        return cls(**{**data, "fee": Fee(**data["fee"]), "prizes": prizes, "division_prizes": divided})


class BowlerFacts(NamedTuple):
    """`division` is theirs in all-events, and for any handicap that goes by division."""

    player: int
    code: str
    name: str
    average: int | None = None
    average_source: str = ""
    division: str = ""
    is_checked_in: bool = False


class SquadFacts(NamedTuple):
    """Between games, everyone moves `move` pairs of lanes to the right."""

    key: str
    name: str
    date: datetime.date | None = None
    time: datetime.time | None = None
    first_lane: int = 1
    last_lane: int = 12
    limit: int | None = None
    move: int = 0
    id: int = 0


class EntryFacts(NamedTuple):
    """`games` has a line for each of its `bowlers`, or in a Baker event just one. `squad` is a key.

    One that `is_withdrawn` keeps its fee in the fund and the pins that it has, and goes no further.
    """

    code: str
    bowlers: Sequence[int]
    games: Sequence[Sequence[Cell]] = ()
    name: str = ""
    division: str = ""
    squad: str = ""
    lane: int | None = None
    is_withdrawn: bool = False
    id: int = 0


class StageFacts(NamedTuple):
    """It has no `seeds` until the director has confirmed them. They hold all its divisions' entries.

    `games` has each entry's team totals, scratch, by their numbers: `number_of` gives a bout's. One that is
    None is under way. `roll_off` orders those who were level for the last place kept, and `roll_off_winners`
    has the number of each tied game of a bout with its winner. `position_order` is the standings from which
    the position round was paired.
    """

    kind: str
    keep: int
    name: str = ""
    carry: bool = False
    game_count: int = 1
    """Of a block."""
    pairings: Pairings = ()
    position_round: bool = False
    win_bonus: int = 30
    tie_bonus: int = 15
    best_of: int = 1
    seeds: Sequence[str] = ()
    roll_off: Sequence[str] = ()
    roll_off_winners: Sequence[Sequence[Any]] = ()
    position_order: Sequence[str] = ()
    games: Mapping[str, Mapping[int, Cell]] = _NOTHING
    id: int = 0

    @property
    def title(self) -> str:
        return self.name or STAGE_KINDS[self.kind]

    @property
    def is_bouts(self) -> bool:
        """Whether losers go out, so that totals count for nothing."""
        return self.kind in (STEPLADDER, KNOCKOUT)

    def number_of(self, round_number: int, game: int = 1) -> int:
        return (round_number - 1) * self.best_of + game


class EventFacts(NamedTuple):
    """Once it `is_closed`, a qualifying game with no score is missed, and its places are final."""

    key: str
    name: str
    team_size: int = 1
    game_count: int = 3
    has_handicap: bool = True
    is_baker: bool = False
    scoring: str = "standard"
    is_closed: bool = False
    purse: Purse = Purse()
    squads: Sequence[SquadFacts] = ()
    stages: Sequence[StageFacts] = ()
    entries: Sequence[EntryFacts] = ()
    id: int = 0

    @property
    def lines(self) -> int:
        """How many scores an entry has in each game."""
        return 1 if self.is_baker else self.team_size

    def squad(self, key: str) -> SquadFacts | None:
        return next((squad for squad in self.squads if squad.key == key), None)


class AllEventsFacts(NamedTuple):
    """`events` are keys. With no `bowlers`, which differs from none of them, everyone is in it."""

    events: Sequence[str]
    bowlers: Collection[int] | None = None
    has_handicap: bool = True
    purse: Purse = Purse()


class TournamentFacts(NamedTuple):
    name: str
    date: datetime.date
    rules: Rules
    bowlers: Mapping[int, BowlerFacts] = _NOTHING
    events: Sequence[EventFacts] = ()
    all_events: AllEventsFacts | None = None
    pots: Sequence[PotFacts] = ()

    @property
    def qualifying_games(self) -> int:
        return sum(len(event.entries) * event.lines * event.game_count for event in self.events)

    def name_of(self, entry: EntryFacts) -> str:
        return entry.name or " / ".join(self.bowlers[player].name for player in entry.bowlers)

    def names_in(self, event: EventFacts) -> dict[str, str]:
        """Its entries', by code."""
        return {entry.code: self.name_of(entry) for entry in event.entries}

    def with_players(self, ids: Mapping[int, int]) -> "TournamentFacts":
        """With every player under another id."""

        def entries(event: EventFacts) -> list[EntryFacts]:
            return [each._replace(bowlers=[ids[player] for player in each.bowlers]) for each in event.entries]

        all_events = self.all_events
        if all_events and all_events.bowlers is not None:
            all_events = all_events._replace(bowlers=frozenset(ids[player] for player in all_events.bowlers))
        return self._replace(
            bowlers={ids[player]: each._replace(player=ids[player]) for player, each in self.bowlers.items()},
            events=[event._replace(entries=entries(event)) for event in self.events],
            all_events=all_events,
            pots=[pot.with_players(ids) for pot in self.pots],
        )
