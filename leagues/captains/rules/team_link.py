"""Which of its team's matches a link may change, and which it opens on."""

import datetime
from collections.abc import Collection, Sequence
from typing import NamedTuple

from leagues.rules.wording.dates import format_date

_A_DAY = datetime.timedelta(days=1)


class TeamMatch(NamedTuple):
    """`moved_to` is the date of a pre-bowl or a make-up."""

    id: int
    key: str
    week: int
    week_date: datetime.date
    moved_to: datetime.date | None
    is_postponed: bool
    is_closed: bool
    is_week_closed: bool

    @property
    def date(self) -> datetime.date:
        return self.moved_to or self.week_date

    @property
    def has_night(self) -> bool:
        return bool(self.moved_to) or not self.is_postponed

    @property
    def is_make_up(self) -> bool:
        return self.date > self.week_date


def why_locked(match: TeamMatch, own: Sequence[TeamMatch], today: datetime.date) -> str:
    """Why the link may not change this match, or nothing. `own` are all of its team's."""
    if match.is_closed:
        return "This match is closed. Ask the league’s secretary to change it."
    if match.is_week_closed and not match.is_make_up:
        return f"Week {match.week} is closed. Ask the league’s secretary to give this match a make-up date."
    is_next = not match.is_week_closed and not any(
        other.date < match.date and other.has_night and not (other.is_closed or other.is_week_closed)
        for other in own
    )
    return "" if match.date <= today or is_next else f"This match opens on {format_date(match.date)}."


def tonight(
    own: Sequence[TeamMatch], today: datetime.date, *, week_reached: int, confirmed: Collection[int]
) -> TeamMatch | None:
    """Today's match, else the one whose night has come and that still needs its captain."""
    due = [each for each in own if each.has_night and each.date <= today and not why_locked(each, own, today)]
    wanting = [each for each in due if each.id not in confirmed]
    choices = [
        *(each for each in (*wanting, *due) if each.date == today),
        *(each for each in wanting if each.date == today - _A_DAY),
        *(each for each in wanting if each.week >= week_reached),
    ]
    return choices[0] if choices else None
