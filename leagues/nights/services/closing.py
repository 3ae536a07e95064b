"""Closing and reopening weeks and matches, and confirming the substitutes that captains added."""

from collections.abc import Collection
from typing import Literal

from django.db import transaction

from leagues.core.queries.replays import season_result
from leagues.core.services.audit import Actor, log_change
from leagues.core.services.locks import lock_open_season, touch_season, touch_sheet
from leagues.errors import Refused
from leagues.models import Match, Registration, Week
from leagues.nights.services.match_changes import current_match, match_title, set_date
from leagues.rules.results import MatchResult
from leagues.rules.season import WeekResult

Decision = Literal["postpone", "close"]


def undecided(week: WeekResult) -> list[MatchResult]:
    """The open matches with scores missing and no plan to bowl them later."""
    return [
        match
        for match in week.outstanding
        if not (match.facts.closed or (match.facts.date and match.facts.date > week.date))
    ]


@transaction.atomic
def close_week(*, week: Week, actor: Actor, unfinished: Decision | None = None) -> None:
    """Close a week.

    Matches to be made up later stay open. Other unfinished ones are postponed or closed, as decided.
    """
    season = lock_open_season(week.season_id)
    week = Week.objects.get(pk=week.pk)
    if week.is_closed:
        return
    result = season_result(season).weeks[week.number]
    waiting = undecided(result)
    if waiting and unfinished is None:
        titles = ", ".join(match.title for match in waiting)
        raise Refused(f"Scores are missing for {titles}. Choose whether to postpone or close anyway.")
    closing = [match for match in result.matches if match.finished]
    if unfinished == "close":
        closing += waiting
    else:
        for match in waiting:
            set_date(match_id=match.facts.id, date=None, postponed=True, actor=actor)
    Week.objects.filter(pk=week.pk).update(is_closed=True)
    note = ", with scores missing" if waiting and unfinished == "close" else ""
    _set_closed(week, [match.facts.id for match in closing], True, actor, f"Closed week {week.number}{note}")


@transaction.atomic
def reopen_week(*, week: Week, actor: Actor) -> None:
    lock_open_season(week.season_id)
    if Week.objects.filter(pk=week.pk, is_closed=True).update(is_closed=False):
        _set_closed(
            week, [match.pk for match in week.matches.all()], False, actor, f"Reopened week {week.number}"
        )


@transaction.atomic
def close_match(*, match_id: int, actor: Actor, even_unfinished: bool = False) -> None:
    match = current_match(match_id)
    if match.is_closed:
        return
    if not (even_unfinished or season_result(match.week.season).matches[match_id].finished):
        raise Refused("Scores are missing. Enter them, or confirm that the match closes without them.")
    _set_closed(match.week, [match_id], True, actor, f"{match_title(match)}: closed")


@transaction.atomic
def reopen_match(*, match_id: int, actor: Actor) -> None:
    match = current_match(match_id)
    if match.is_closed:
        _set_closed(match.week, [match_id], False, actor, f"{match_title(match)}: reopened")


def _set_closed(week: Week, match_ids: Collection[int], closed: bool, actor: Actor, summary: str) -> None:
    matches = Match.objects.filter(pk__in=match_ids)
    matches.update(is_closed=closed)
    for sheet_id in matches.values_list("sheet", flat=True):
        touch_sheet(sheet_id)
    touch_season(week.season_id, night=week.date)
    log_change(actor=actor, action="close" if closed else "reopen", summary=summary, season_id=week.season_id)


@transaction.atomic
def confirm_substitute(*, registration: Registration, entering_average: int | None, actor: Actor) -> None:
    lock_open_season(registration.season_id)
    waiting = Registration.objects.filter(pk=registration.pk, needs_confirming=True)
    if waiting.update(needs_confirming=False, entering_average=entering_average):
        average = (
            "no entering average" if entering_average is None else f"entering average {entering_average}"
        )
        touch_season(registration.season_id)
        log_change(
            actor=actor,
            action="substitute",
            summary=f"Confirmed the substitute {registration}, with {average}",
            season_id=registration.season_id,
        )
