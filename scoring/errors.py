"""The ways in which a game can be wrong."""

import reprlib


class InvalidGame(ValueError):
    """A game that cannot be scored. `reason` is the message without its frame and ball."""

    def __init__(self, reason: str, frame: int | None = None, ball: int | None = None) -> None:
        super().__init__(reason if frame is None else f"frame {frame}, ball {ball}: {reason}")
        self.reason = reason
        self.frame = frame
        self.ball = ball


class IllegalRoll(InvalidGame):
    """A ball that cannot be bowled at this point of the game."""


class UnreadableNotation(InvalidGame):
    """Text that is not bowling notation, or could mean two things."""


def quoted(value: object) -> str:
    """A wrong value as a message shows it: short, and with control characters escaped."""
    if isinstance(value, int) and value.bit_length() > 64:
        return "a huge number"
    return reprlib.repr(value)
