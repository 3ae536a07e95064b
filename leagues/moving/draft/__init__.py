"""The season that another program's sheet would make. Nothing here is stored."""

from leagues.moving.draft.handicaps import search_handicaps
from leagues.moving.draft.lacks import gaps_of, lacks_of
from leagues.moving.draft.season import carried_by, result_of, teams_of

__all__ = ["carried_by", "gaps_of", "lacks_of", "result_of", "search_handicaps", "teams_of"]
