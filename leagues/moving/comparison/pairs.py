"""A figure of ours beside theirs, and a team or bowler that both have."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Generic, NamedTuple, TypeVar

from leagues.rules.names import Likenesses, spaceless_key
from leagues.rules.points import format_points

Value = int | Decimal | str | None
_Ours = TypeVar("_Ours")


class Figure(NamedTuple):
    ours: Value
    theirs: Value

    @property
    def differs(self) -> bool:
        return self.ours != self.theirs

    @property
    def gap(self) -> Decimal:
        """How much more their figure is."""
        return Decimal(self.theirs or 0) - Decimal(self.ours or 0)


@dataclass
class Pair(Generic[_Ours]):
    """A team or bowler that both have. `figures` are by the roles of the sheet's columns."""

    name: str
    ours: _Ours
    figures: dict[str, Figure]
    is_segment: bool = False
    division: str = ""

    def gap(self, role: str) -> Decimal:
        return self.figures[role].gap if role in self.figures else Decimal(0)

    def differs(self, role: str) -> bool:
        return role in self.figures and self.figures[role].differs


def shown_as(value: Value) -> str:
    if isinstance(value, str) or value is None:
        return value or "–"
    return f"{int(value):,}" if value % 1 == 0 else format_points(value)


def matched(theirs: Mapping[int, str], ours: Mapping[_Ours, str]) -> dict[int, _Ours]:
    """By the same name, or else by the only one left that is like it."""
    by_name, found = defaultdict(list), {}
    for each, name in ours.items():
        by_name[spaceless_key(name)].append(each)
    for key, name in theirs.items():
        if same := by_name[spaceless_key(name)]:
            found[key] = same.pop(0)
    left = Likenesses[_Ours]()
    for each in (each for same in by_name.values() for each in same):
        left.add(ours[each], each)
    for key, name in theirs.items():
        if key not in found and len(like := left.like(name)) == 1 and like[0] not in found.values():
            found[key] = like[0]
    return found
