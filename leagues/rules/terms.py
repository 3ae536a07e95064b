"""How one week differs from the season's usual night."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Final, NamedTuple

MAX_FACTOR = 4

# What decides a round of the playoffs.
FIELD: Final = "field"
PINS: Final = "pins"
POINTS: Final = "points"
FORMATS = {
    PINS: "Each match’s total pins",
    POINTS: "Each match’s points",
    FIELD: "Total pins, among all its teams",
}


class Playoff(NamedTuple):
    name: str
    format: str


class Terms(NamedTuple):
    """`games` and `scoring` are None where they are the season's."""

    points_factor: Decimal = Decimal(1)
    in_averages: bool = True
    games: int | None = None
    scoring: str | None = None
    playoff: Playoff | None = None

    @property
    def in_standings(self) -> bool:
        """Whether it adds points and team pins."""
        return bool(self.points_factor) and not self.playoff

    @property
    def is_on_pins(self) -> bool:
        """Whether it is a playoff in which points decide nothing."""
        return self.playoff is not None and self.playoff.format != POINTS

    @property
    def is_field(self) -> bool:
        """Whether it is a playoff in which all the teams bowl against each other."""
        return self.playoff is not None and self.playoff.format == FIELD

    def conflicts(self, *, position_round: bool) -> Iterator[str]:
        if self.playoff and position_round:
            yield "a week cannot be both a playoff and a position round"
        if self.playoff and self.playoff.format == POINTS and not self.points_factor:
            yield "a playoff that is decided by points cannot have a points factor of 0"


USUAL: Final = Terms()
