from enum import Enum, auto


class Kind(Enum):
    """The kinds of write. Each is an EDIT but for one thing."""

    EDIT = auto()
    """History shows it, and can revert it."""
    EVENT = auto()
    """It has a way back of its own, as closing has reopening. History reverts it only if it corrected."""
    IMPORT = auto()
    """It has compared its games with those stored. It is undone from the list of imports, not History."""
    ROUTINE = auto()
    """It is no more history than a ball is, so it is not logged."""
    UPKEEP = auto()
    """It is allowed once the competition is archived, as revoking a link is."""
    KEY_PRESS = auto()
    """It comes from a score sheet and must be quick, so no rows are compared. It may hold other writes."""
