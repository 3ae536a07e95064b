"""Teams, bowlers and standings, as a secretary types them or pastes them from another program."""

from leagues.setup.sheets.columns import COLUMN
from leagues.setup.sheets.headings import BOWLER_ROLES, TEAM_ROLES
from leagues.setup.sheets.reader import read_sheet
from leagues.setup.sheets.values import (
    MAX_CHARACTERS,
    Sheet,
    SheetBowler,
    SheetTeam,
    Shown,
)

__all__ = [
    "BOWLER_ROLES",
    "COLUMN",
    "MAX_CHARACTERS",
    "TEAM_ROLES",
    "Sheet",
    "SheetBowler",
    "SheetTeam",
    "Shown",
    "read_sheet",
]
