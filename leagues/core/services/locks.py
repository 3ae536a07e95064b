"""Locks and revisions. Every write locks first and touches last, in one transaction.

A season's row is the one lock for everything in the season, so writers cannot deadlock.
SQLite ignores row locks, but its IMMEDIATE transactions already admit one writer at a time.
"""

from datetime import date, timedelta

from django.utils import timezone

from leagues.errors import Refused
from leagues.models import Season, Sheet
from leagues.models.tokens import new_revision, setup_part


def lock_season(season_id: int) -> Season:
    return Season.objects.select_for_update(no_key=True).get(pk=season_id)


def lock_open_season(season_id: int) -> Season:
    """Lock a season in order to change it, which an archived one refuses."""
    season = lock_season(season_id)
    if season.is_archived:
        raise Refused("This season is archived, so it cannot be changed.")
    return season


def lock_sheet(sheet_id: int, season_id: int | None) -> None:
    rows = Season.objects.filter(pk=season_id) if season_id else Sheet.objects.filter(pk=sheet_id)
    rows.select_for_update(no_key=True).exists()


def touch_sheet(sheet_id: int) -> str:
    """Make everyone watching this sheet fetch it again."""
    revision = new_revision()
    Sheet.objects.filter(pk=sheet_id).update(revision=revision, active_at=timezone.now())
    return revision


def touch_season(season_id: int, *, night: date = date.min, same_setup_as: str = "") -> None:
    """Outdate the season's cached replay, and the live sheets after `night`, whose handicaps may move.

    If all that changed is a game's total, `same_setup_as` is the revision that was read under the lock.
    """
    kept = setup_part(same_setup_as)
    revision = kept + new_revision()[len(kept) :]
    Season.objects.filter(pk=season_id).update(revision=revision)
    Sheet.objects.filter(
        active_at__gte=timezone.now() - timedelta(days=1),
        match__week__season=season_id,
        match__week__date__gt=night,
    ).update(revision=revision)
