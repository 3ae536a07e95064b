"""The notices that are up, and the one that the latest change of dates calls for."""

import datetime

from django.utils import timezone

from leagues.core.queries.caches import Cache
from leagues.core.queries.log import changes_of
from leagues.core.queries.replays import season_result
from leagues.core.queries.revisions import version_of
from leagues.core.queries.rows import RowChange
from leagues.models import Change, Season
from leagues.people.rules import notice_drafts
from leagues.people.rules.notice_drafts import Draft
from leagues.rules.season.replay import SeasonResult

NOTICE = "notice"
_OFFERED_FOR = datetime.timedelta(hours=12)
_cache = Cache[list[str]]()


def notices_up(season: Season) -> list[str]:
    """Their texts, the newest first."""
    if season.is_archived:
        return []
    version = version_of(season)
    return _cache.get(
        season.pk, version, lambda: [each.text for each in season.notices.filter(until__gte=version.today)]
    )


def offered_notice(season: Season) -> Draft | None:
    """For a night or match that was lately moved, until a notice is posted."""
    recent = Change.objects.filter(competition=season.pk, at__gt=timezone.now() - _OFFERED_FOR)
    line = recent.filter(action__in=["schedule", "date", NOTICE]).order_by("pk").last()
    if line is None or line.action == NOTICE or line.reverted_at:
        return None
    result = season_result(season)
    changes = [each for each in changes_of(line) if each.before and each.after]
    weeks = [each for each in changes if each.table == "week" and each.sets("date")]
    matches = [
        each
        for each in changes
        if each.table == "match" and each.id in result.matches and each.columns & {"date", "is_postponed"}
    ]
    draft = _of_weeks(weeks) if weeks else _of_matches(result, matches)
    return draft if draft and draft.until >= result.facts.today else None


def _of_weeks(weeks: list[RowChange]) -> Draft:
    first = min(weeks, key=lambda each: each.row["number"])
    was, now = map(datetime.date.fromisoformat, (first.was("date"), first.row["date"]))
    return notice_drafts.night_moved(
        first.row["number"], was, now, is_called_off=first.sets("called_off"), with_later=len(weeks) > 1
    )


def _of_matches(result: SeasonResult, changes: list[RowChange]) -> Draft | None:
    changes = [each for each in changes if not result.matches[each.id].is_over]
    if not changes:
        return None
    first, today = changes[0], result.facts.today
    match, week = result.matches[first.id], result.week_of(first.id)
    was = datetime.date.fromisoformat(first.was("date")) if first.was("date") else week.date
    if match.facts.postponed and not match.facts.date:
        titles = [result.matches[each.id].title for each in changes]
        is_whole_night = all(each.postponed or len(each.sides) < 2 for each in week.matches)
        return notice_drafts.postponed(week.number, titles, was, is_whole_night=is_whole_night, today=today)
    now, was_undated = match.facts.date or week.date, first.was("is_postponed") and not first.was("date")
    if now < today or (now == was and not was_undated):
        return None
    return notice_drafts.match_moved(week.number, match.title, None if was_undated else was, now)
