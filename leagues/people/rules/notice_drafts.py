"""The notice that a change of dates calls for, already worded."""

import datetime
from collections.abc import Sequence
from typing import NamedTuple

from leagues.rules.wording.phrases import listed

_WHILE_UNDATED = datetime.timedelta(days=7)
_MOST_NAMED = 4


class Draft(NamedTuple):
    text: str
    until: datetime.date


def night_moved(
    week: int, was: datetime.date, now: datetime.date, *, is_called_off: bool, with_later: bool
) -> Draft:
    """It shows until both nights have passed, as someone may turn up on either."""
    if is_called_off:
        text = f"No bowling on {_day(was)}. Week {week} will be bowled on {_day(now)}."
    else:
        text = f"Week {week} will be bowled on {_day(now)}, not on {_day(was)}."
    return Draft(text + " The later weeks move with it." * with_later, max(was, now))


def match_moved(week: int, title: str, was: datetime.date | None, now: datetime.date) -> Draft:
    """`was` is None for a match that had been postponed with no date."""
    instead = f", not on {_day(was)}" if was else ""
    return Draft(f"{title} (week {week}) will be bowled on {_day(now)}{instead}.", max(was or now, now))


def postponed(
    week: int, titles: Sequence[str], night: datetime.date, *, is_whole_night: bool, today: datetime.date
) -> Draft:
    if is_whole_night:
        text = f"No bowling on {_day(night)}. Week {week} is postponed."
    else:
        which = listed(titles) if len(titles) <= _MOST_NAMED else f"{len(titles)} matches"
        text = f"Postponed from {_day(night)} (week {week}): {which}."
    return Draft(f"{text} A new date will follow.", max(night, today + _WHILE_UNDATED))


def _day(date: datetime.date) -> str:
    return f"{date:%A} {date.day} {date:%B}"
