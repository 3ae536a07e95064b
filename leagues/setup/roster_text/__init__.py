"""Teams, bowlers and standings, as a secretary types them or pastes them from another program."""

from leagues.setup.roster_text.reader import read_sheet
from leagues.setup.roster_text.values import (
    MAX_CHARACTERS,
    PastedBowler,
    PastedSheet,
    PastedTeam,
    Shown,
)

__all__ = [
    "MAX_CHARACTERS",
    "PastedBowler",
    "PastedSheet",
    "PastedTeam",
    "Shown",
    "read_sheet",
]
