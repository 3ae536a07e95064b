"""Teams, bowlers and standings, as a secretary types them or as another program prints them."""

from leagues.setup.sheets.reader import read_sheet
from leagues.setup.sheets.roster_kind import BOWLER_ROLES
from leagues.setup.sheets.standings_kind import TEAM_ROLES
from leagues.setup.sheets.values import COLUMN, MAX_CHARACTERS, Sheet, SheetBowler, SheetTeam, Shown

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
