"""One delivery."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Roll:
    """A ball as it was bowled. The game that it is added to checks it."""

    pins: int
    """The pins that really fell: 9 for a no-tap strike, 0 for a foul."""
    foul: bool = False
    leave: frozenset[int] | None = None
    """The pins left standing, when they were recorded."""
    split: bool = False
    """Marked as a split (`S8`). A recorded leave speaks for itself and overrules this."""

    def __post_init__(self) -> None:
        if self.leave is not None:
            object.__setattr__(self, "leave", frozenset(self.leave))


PLAIN_ROLLS = tuple(Roll(pins) for pins in range(11))
FOUL = Roll(0, foul=True)
