"""Which of a league's seasons is the current one. This is the only rule for it."""

import datetime
from collections.abc import Iterable
from typing import NamedTuple


class Dates(NamedTuple):
    """A season's id, and its first and last nights if it has a schedule."""

    season: int
    is_archived: bool
    first: datetime.date | None
    last: datetime.date | None


def current_of(seasons: Iterable[Dates], today: datetime.date) -> Dates:
    """The one that is running, or else that ended last, or else that starts first.

    So a season that is set up early waits for its first night, or for the one before to be archived.
    """

    def order(each: Dates) -> tuple[int, int]:
        if not (each.first and each.last):
            return 3, 0
        if each.first > today:
            return 2, each.first.toordinal()
        return (0, each.first.toordinal()) if each.last >= today else (1, -each.last.toordinal())

    return min(seasons, key=lambda each: (each.is_archived, order(each), -each.season))
