"""Write the log: who changed what, and why."""

from collections.abc import Collection
from copy import copy

from leagues.core.queries.rows import RowChange, to_log
from leagues.models import Change


def log(line: Change, changes: list[RowChange], *, reaches: Collection[int]) -> Change:
    """Store a write's line, and repeat it in each other season that a change to a person `reaches`.

    If the write belongs to one season, the others are told only of the new names.
    """
    line.before, line.after = to_log(changes)
    others = [season for season in reaches if season != line.season_id]
    echo = _renames(line, changes) if line.season_id else line
    if others and not line.season_id:
        line.season_id = others.pop()
    line.is_revertible = line.is_revertible and bool(line.season_id and changes)
    for season in others if echo.summary else ():
        repeated = copy(echo)
        repeated.season_id = season
        repeated.save()
    line.save()
    return line


def _renames(line: Change, changes: list[RowChange]) -> Change:
    renames = [each for each in changes if each.table == "player" and each.before and each.sets("name")]
    echo = copy(line)
    echo.action, echo.is_revertible, echo.sheet_id, echo.reason = "rename", False, None, ""
    echo.summary = "; ".join(f"Bowler {each.was('name')} → {each.row['name']}" for each in renames)
    echo.before, echo.after = to_log(renames)
    return echo
