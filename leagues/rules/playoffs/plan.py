"""What kind of playoffs a season ends with."""

from typing import Final, NamedTuple

ROLL_OFF: Final = "roll-off"
KNOCKOUT: Final = "knockout"
STEPLADDER: Final = "stepladder"
KINDS = {
    ROLL_OFF: "A roll-off: all bowl at once",
    KNOCKOUT: "A knockout: the top seeds get any byes",
    STEPLADDER: "A stepladder: each winner meets the next seed up",
}

# Whose winners qualify. The year's standings fill the other places.
NOTHING: Final = "nothing"
SEGMENTS: Final = "segments"
DIVISIONS: Final = "divisions"
BOTH: Final = "both"
QUALIFIERS = {
    NOTHING: "The top of the year’s standings",
    SEGMENTS: "Each {segment}’s winner, then wild cards",
    DIVISIONS: "Each division’s winner, then wild cards",
    BOTH: "Each division’s winner in each {segment}, then wild cards",
}
THIRD: Final = 3
_LAST_ROUNDS = ("Final", "Semi-finals", "Quarter-finals")


class Plan(NamedTuple):
    """Each round is one of the season's playoff weeks, in order."""

    kind: str
    teams: int
    winners_of: str = NOTHING
    third_place: bool = False

    @property
    def rounds(self) -> int:
        return {ROLL_OFF: 1, KNOCKOUT: (self.teams - 1).bit_length(), STEPLADDER: self.teams - 1}[self.kind]

    @property
    def round_names(self) -> list[str]:
        if self.kind == ROLL_OFF:
            return ["Roll-off"]
        last = _LAST_ROUNDS[: self.rounds if self.kind == KNOCKOUT else 1]
        return [*(f"Round {number + 1}" for number in range(self.rounds - len(last))), *reversed(last)]

    def __str__(self) -> str:
        return f"a {self.kind} of {self.teams} teams"


def knockout_order(rounds: int) -> list[int]:
    """Seeds from 0, in pairs, so that the best meet as late as they can: 1 v 8, 4 v 5, 2 v 7, 3 v 6."""
    order = [0]
    for _ in range(rounds):
        order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
    return order
