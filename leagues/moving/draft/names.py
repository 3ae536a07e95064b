"""Names for a new league and its season, from the head of its sheet."""

import datetime
from pathlib import PurePath

from leagues.rules.names import one_line
from leagues.setup.sheets.values import Head


def league_name(head: Head, file_name: str) -> str:
    return one_line(head.league) or one_line(PurePath(file_name).stem) or "My league"


def season_name(head: Head, today: datetime.date) -> str:
    """The years that it runs in, such as 2026 or 2026-27."""
    night, week = head.date or today, head.week or 0
    first = (night - datetime.timedelta(weeks=week)).year
    last = (night + datetime.timedelta(weeks=max((head.weeks or 0) - week - 1, 0))).year
    return str(first) if first == last else f"{first}-{last % 100:02}"
