"""What a secretary does next in a season. Manage and the home page both lead with it."""

import datetime
from typing import NamedTuple

from django.contrib.auth.models import User

from leagues.core.queries.access import Viewer
from leagues.core.queries.current_season import current_seasons
from leagues.core.queries.replays import season_result
from leagues.models import League, Move, Season
from leagues.rules.season.calendar import waiting_for, week_to_run
from leagues.rules.season.replay import SeasonResult
from leagues.rules.season.weeks import WeekResult

# Each costs a replay.
_MOST_FOR_ADMINISTRATOR = 5


class NextStep(NamedTuple):
    season: Season
    result: SeasonResult
    week: WeekResult | None
    waiting: str
    is_moving: bool


def next_step(season: Season) -> NextStep:
    result = season_result(season)
    week = week_to_run(result)
    is_moving = not result.teams and Move.objects.filter(season=season).exists()
    return NextStep(season, result, week, waiting_for(result, week) if week else "", is_moving)


def next_steps(user: Viewer) -> list[NextStep]:
    """For the current season of each league that they run: tonight's first, and then by date.

    An administrator who is no league's secretary runs them all.
    """
    if not isinstance(user, User):
        return []
    leagues = list(user.leagues.all())
    if user.is_superuser and not leagues:
        leagues = list(League.objects.all()[:_MOST_FOR_ADMINISTRATOR])
    seasons = Season.objects.filter(pk__in=current_seasons(leagues).values(), is_archived=False)
    return sorted(map(next_step, seasons.select_related("league").order_by("league")), key=_urgency)


def _urgency(step: NextStep) -> tuple[bool, datetime.date]:
    date = step.week.date if step.week else datetime.date.max
    return date != step.result.facts.today, date
