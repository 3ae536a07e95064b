"""Score one game of ten-pin bowling. Importing this package imports no Django."""

from scoring.errors import IllegalRoll, InvalidGame, UnreadableNotation
from scoring.frames import Frame
from scoring.game import BowlingGame
from scoring.pins import is_split
from scoring.rolls import Roll
from scoring.variants import VARIANTS, Variant

__all__ = [
    "VARIANTS",
    "BowlingGame",
    "Frame",
    "IllegalRoll",
    "InvalidGame",
    "Roll",
    "UnreadableNotation",
    "Variant",
    "is_split",
]
