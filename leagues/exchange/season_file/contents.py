"""A whole season as one value: what the season file is read into and written from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple
from uuid import UUID

from leagues.exchange.season_file.people import Out, Person
from leagues.rules.facts import SeasonFacts
from leagues.rules.money.amounts import Currency
from leagues.rules.money.facts import MoneyFacts, MoneyLine
from leagues.rules.pots.facts import PotFacts, PotTerms
from scoring import Roll

FORMAT = "bowling-season"
VERSION = 1
EXPORTED_BY = "Bowling Scorekeeper"
MAX_BYTES = 50_000_000


class SideAction(NamedTuple):
    """`pots` are by the numbers of their weeks. `usual_pots` is None where a file does not say."""

    currency: Currency
    usual_pots: Sequence[PotTerms] | None
    pots: Mapping[int, Sequence[PotFacts]]
    ledger: Sequence[MoneyLine] = ()
    is_currency_assumed: bool = False


@dataclass(frozen=True, kw_only=True)
class SeasonFile:
    """A whole season. The ids in `facts` mean nothing outside this value. They key the mappings beside it.

    `league_settings` and `season_settings` hold values of the League and Season models, by field name.
    """

    league: str
    season: str
    slug: str
    facts: SeasonFacts
    league_settings: dict[str, object] = field(default_factory=dict)
    season_settings: dict[str, object] = field(default_factory=dict)
    rolls: dict[int, tuple[Roll, ...]] = field(default_factory=dict)
    other_scoring: dict[int, str] = field(default_factory=dict)
    """Games that were bowled under another scoring than their week's."""
    uids: dict[int, UUID] = field(default_factory=dict)
    unconfirmed: set[int] = field(default_factory=set)
    """Players who were added at the lanes, for the secretary to confirm."""
    association_numbers: dict[int, str] = field(default_factory=dict)
    people: Mapping[int, Person] = field(default_factory=dict)
    captains: Mapping[int, int] = field(default_factory=dict)
    """Players by their teams."""
    absences: list[Out] = field(default_factory=list)
    notices: list[dict[str, Any]] = field(default_factory=list)
    sign_ups: list[dict[str, Any]] = field(default_factory=list)
    """These two hold values of their models, by field name."""
    money: MoneyFacts | None = None
    side_action: SideAction | None = None


@cache
def as_list(leave: frozenset[int]) -> list[int]:
    """One list for each of the 1,024 leaves, of which a season can hold millions."""
    return sorted(leave)


def unless_empty(**values: object) -> dict[str, Any]:
    """Optional keys, which are written only where they say something."""
    return {key: value for key, value in values.items() if value}
