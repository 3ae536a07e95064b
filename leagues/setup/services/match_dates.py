"""Pre-bowl and make-up dates, when the schedule changes under them."""

import datetime
from collections.abc import Iterator
from contextlib import contextmanager

from leagues.core.queries.replays import season_result
from leagues.core.services.writing import Write
from leagues.models import Match
from leagues.rules.match.results import MatchResult
from leagues.rules.season.calendar import date_after_move
from leagues.rules.season.replay import SeasonResult
from leagues.rules.season.weeks import WeekResult
from leagues.rules.wording.dates import format_date


@contextmanager
def keeping_match_dates(write: Write, *, called_off: WeekResult | None = None) -> Iterator[None]:
    """Around a change of weeks or pairings: the dates of unbowled matches follow it, and it asks first.

    A match that is made again for the same teams and week gets its date back.
    """
    before = season_result(write.season)
    dated = [
        (week, match)
        for week in before.weeks.values()
        for match in week.matches
        if (match.facts.date or match.postponed) and not (match.has_result or match.is_over)
    ]
    yield
    for week, match in dated:
        title, date = f"{match.title}, week {week.number},", match.facts.date
        row = _as_stored(write, before, match)
        if row is None:
            lost = f"its date, {format_date(date)}" if date else "its postponement"
            write.ask(f"{title} leaves the schedule, and so does {lost}.")
            continue
        new = date and date_after_move(date, week_was=week.date, week_is=row.week.date)
        if called_off and date == called_off.date:
            next_night = write.season.weeks.get(pk=called_off.facts.id).date
            new = max(next_night, new or next_night) if date > week.date else new
        Match.objects.filter(pk=row.pk).update(date=new, is_postponed=match.facts.postponed)
        if date and new and (new != date or row.week.date != week.date):
            write.ask(f"{title} {_news(date, new)}. Its week is on {format_date(row.week.date)}.")


def _as_stored(write: Write, before: SeasonResult, match: MatchResult) -> Match | None:
    matches = Match.objects.select_related("week")
    again = matches.filter(week__season=write.season, week__number=before.week_of(match.facts.id).number)
    for side in match.sides:
        again = again.filter(sides__team=side.team.id)
    # Only a new match can be this one again. An old one has this number because a week was removed.
    return matches.filter(pk=match.facts.id).first() or again.exclude(pk__in=before.matches).first()


def _news(old: datetime.date, new: datetime.date) -> str:
    if new == old:
        return f"stays on {format_date(old)}"
    return f"moves from {format_date(old)} to {format_date(new)}"
