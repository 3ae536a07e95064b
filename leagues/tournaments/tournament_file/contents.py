"""A whole tournament as one value: what its file is read into and written from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from uuid import UUID

from leagues.exchange.season_file.people import Person
from leagues.rules.baker import Turn
from leagues.rules.match.record import GameRecord
from leagues.rules.money.amounts import Currency
from leagues.rules.money.facts import MoneyLine
from leagues.tournaments.rules.facts import TournamentFacts

FORMAT = "bowling-tournament"
VERSION = 1
SETTINGS = ("is_public", "is_archived", "time_zone", "centre", "paper")
"""Columns of a tournament that are keys of its file, less any `is_`."""
QUALIFYING = 0


class GameKey(NamedTuple):
    """`stage` counts from 1, or is QUALIFYING. `line` counts an entry's bowlers from 0."""

    event: str
    stage: int
    entry: str
    line: int
    number: int


class GameDetail(NamedTuple):
    """What a game holds beyond its total. A Baker game with no `turns` has its entry's order."""

    record: GameRecord
    turns: Sequence[Turn] = ()


@dataclass(frozen=True, kw_only=True)
class TournamentFile:
    """The players' ids in `facts` mean nothing outside this value. `settings` are by their columns' names."""

    slug: str
    facts: TournamentFacts
    currency: Currency
    settings: Mapping[str, object] = field(default_factory=dict)
    details: Mapping[GameKey, GameDetail] = field(default_factory=dict)
    uids: Mapping[int, UUID] = field(default_factory=dict)
    people: Mapping[int, Person] = field(default_factory=dict)
    contacts: Mapping[int, str] = field(default_factory=dict)
    requests: Sequence[dict[str, Any]] = ()
    """Those to enter that are waiting, as values of their model."""
    ledger: Sequence[MoneyLine] = ()
