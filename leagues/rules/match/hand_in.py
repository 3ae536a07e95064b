"""Whether a match's scores are handed in, and whether its captains agree on them.

A captain agrees to games as they stood, by typing them or by confirming. So whoever changes a game, and
however, it needs confirming again, with nothing to reset.
"""

import hashlib
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Final, NamedTuple

from leagues.rules.facts import BOWLED, PARTIAL, GameFacts, MatchFacts, TeamFacts
from leagues.rules.match.results import MatchResult

MISSING: Final = "missing"
HANDED_IN: Final = "handed in"
CONFIRMED: Final = "confirmed"
DISPUTED: Final = "disputed"

Marks = Mapping[str, str]
"""What games hold, by their places in the match."""


class SignOffFacts(NamedTuple):
    """What one captain has agreed to, and what they have disputed and why."""

    agreed: Marks = MappingProxyType({})
    disputed: Marks = MappingProxyType({})
    note: str = ""


class Dispute(NamedTuple):
    """It `stands` until a score changes or its team confirms."""

    team: TeamFacts
    note: str
    stands: bool


class HandIn(NamedTuple):
    """`awaited` are the teams that have yet to agree. `mark` differs whenever any game does."""

    state: str
    awaited: Sequence[TeamFacts]
    disputes: Sequence[Dispute]
    mark: str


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


def hand_in(match: MatchResult, sign_offs: Mapping[int, SignOffFacts]) -> HandIn:
    """`sign_offs` is by side."""
    marks = marks_of(match.facts)
    awaited, disputes = [], []
    for side in match.facts.sides:
        said = sign_offs.get(side.id, SignOffFacts())
        has_captain = not side.forfeit and any(game.player for game in side.games)
        has_agreed = marks.items() <= said.agreed.items()
        if has_captain and not has_agreed:
            awaited.append(side.team)
        if said.note:
            disputes.append(Dispute(side.team, said.note, stands=said.disputed.items() <= marks.items()))
    if any(dispute.stands for dispute in disputes):
        state = DISPUTED
    else:
        state = MISSING if not match.finished else HANDED_IN if awaited else CONFIRMED
    mark = hashlib.sha256(repr(sorted(marks.items())).encode()).hexdigest()[:16]
    return HandIn(state, awaited, () if state == CONFIRMED else disputes, mark)
