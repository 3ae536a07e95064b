"""Bonus points for a week's pins. They stand apart from points won and lost."""

from collections.abc import Sequence
from decimal import ROUND_DOWN, Decimal
from itertools import groupby
from operator import attrgetter
from typing import Final, NamedTuple

from leagues.rules.match.results import MatchResult, SideResult
from leagues.rules.points import ZERO

_HUNDREDTH = Decimal("0.01")


class Bonus(NamedTuple):
    """One team's bonus for a week. It is `rank` in the week's series, which so many teams are `level` on."""

    for_pins: Decimal = ZERO
    for_rank: Decimal = ZERO
    rank: int = 0
    level: int = 1

    @property
    def points(self) -> Decimal:
        return self.for_pins + self.for_rank


NO_BONUS: Final = Bonus()


def own_bonus(match: MatchResult, side: SideResult) -> Bonus:
    """The part of a bonus that depends on no other match."""
    rules = match.rules
    if not (rules.pins_per_point and _takes_part(match, side)):
        return NO_BONUS
    return Bonus(for_pins=max(side.handicap_pins, 0) // rules.pins_per_point * rules.terms.points_factor)


def bonuses(matches: Sequence[MatchResult]) -> dict[int, Bonus]:
    """A week's bonuses, by the id of each team that is in line for one."""
    if not (matches and (rules := matches[0].rules).has_bonus):
        return {}
    found, sides = {}, []
    for match in matches:
        for side in match.sides:
            if _takes_part(match, side):
                found[side.team.id] = own_bonus(match, side)
                sides.append(side)
    series, rank = attrgetter("handicap_pins"), 1
    for _, group in groupby(sorted(sides, key=series, reverse=True), series) if rules.pinfall_points else ():
        level = [side.team.id for side in group]
        pooled = sum(rules.pinfall_points[rank - 1 : rank - 1 + len(level)], ZERO)
        share = (pooled / len(level)).quantize(_HUNDREDTH, ROUND_DOWN) * rules.terms.points_factor
        found |= {team: found[team]._replace(for_rank=share, rank=rank, level=len(level)) for team in level}
        rank += len(level)
    return found


def _takes_part(match: MatchResult, side: SideResult) -> bool:
    return match.finished and match.rules.terms.in_standings and side.has_pins
