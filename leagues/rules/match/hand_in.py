"""Whether a match's scores are handed in, and whether its captains agree on them.

A captain agrees to games as they stood, by typing them or by confirming. So whoever changes a game, and
however, it needs confirming again, with nothing to reset. The same goes for a secretary's settlement.
"""

import hashlib
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Final, NamedTuple

from leagues.rules.facts import AWAY, BOWLED, PARTIAL, GameFacts, MatchFacts, TeamFacts
from leagues.rules.match.results import MatchResult

MISSING: Final = "missing"
HANDED_IN: Final = "handed in"
CONFIRMED: Final = "confirmed"
DISPUTED: Final = "disputed"

Marks = Mapping[str, str]
"""What games hold, by their places in the match."""


class SignOffFacts(NamedTuple):
    """What one captain has agreed to, and what they have disputed and why.

    `is_by_link` is whether any team's link had a part in this side's scores.
    """

    agreed: Marks = MappingProxyType({})
    disputed: Marks = MappingProxyType({})
    note: str = ""
    is_by_link: bool = False
    has_balls: bool = False


class SettlementFacts(NamedTuple):
    """The secretary's word on the scores that had this `mark`."""

    mark: str
    note: str


class Dispute(NamedTuple):
    """It `stands` until a score changes, its team confirms or the secretary settles it."""

    team: TeamFacts
    note: str
    stands: bool


class HandIn(NamedTuple):
    """`awaited` are the teams that have yet to agree. `mark` differs whenever any game does.

    Teams that scored `by_card` are not awaited, as a lane card cannot confirm.
    """

    state: str
    awaited: Sequence[TeamFacts]
    disputes: Sequence[Dispute]
    mark: str
    by_card: Sequence[TeamFacts]
    settlement: str

    @property
    def case(self) -> str:
        """Differs whenever any game or dispute does."""
        return _digest([self.mark, *((each.team.id, each.note) for each in self.disputes)])


def place_of(side_id: int, game: GameFacts) -> str:
    return f"{side_id}-{game.position}-{game.number}"


def mark_of(game: GameFacts) -> str:
    return f"{game.player} {game.status} {game.total} {game.first_frame}-{game.last_frame}"


def marks_of(match: MatchFacts) -> dict[str, str]:
    """The marks of the games that have nothing left to be bowled."""
    return {
        place_of(side.id, game): mark_of(game)
        for side in match.sides
        for game in side.games
        if not side.forfeit and (game.total is not None or game.status not in (BOWLED, PARTIAL))
    }


def hand_in(
    match: MatchResult, sign_offs: Mapping[int, SignOffFacts], settled: SettlementFacts | None = None
) -> HandIn:
    """`sign_offs` is by side."""
    marks = marks_of(match.facts)
    mark = _digest(sorted(marks.items()))
    settlement = settled.note if settled and settled.mark == mark else ""
    awaited: list[TeamFacts] = []
    by_card: list[TeamFacts] = []
    disputes = []
    for side in match.facts.sides:
        said = sign_offs.get(side.id, SignOffFacts())
        came = any(game.player and (said.is_by_link or game.status not in AWAY) for game in side.games)
        has_agreed = settlement or marks.items() <= said.agreed.items()
        if came and not (side.forfeit or has_agreed):
            (by_card if said.has_balls and not said.is_by_link else awaited).append(side.team)
        if said.note:
            disputes.append(Dispute(side.team, said.note, stands=said.disputed.items() <= marks.items()))
    if any(dispute.stands for dispute in disputes):
        state = DISPUTED
    else:
        state = MISSING if not match.finished else HANDED_IN if awaited else CONFIRMED
    return HandIn(state, awaited, () if state == CONFIRMED else disputes, mark, by_card, settlement)


def _digest(values: Sequence[object]) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()[:16]
