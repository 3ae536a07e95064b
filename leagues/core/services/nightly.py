"""Run a job once a night, however many processes try."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.db import Error
from django.db.models import Q
from django.utils import timezone

from bowlingsite.logs import redact
from leagues.models import NightlyRun

RETRY_AFTER = timedelta(hours=1)
_KEPT_FOR = timedelta(days=30)


def run_nightly(*, job: str, now: datetime, time_zone: str, hour: int, work: Callable[[], object]) -> bool:
    """Call `work` unless the job has run since its local hour last came round. Returns whether it did.

    Call this every minute or so. Any number of missed nights make one run. If `work` raises, or its
    process dies, the night is tried again after RETRY_AFTER, so `work` must be safe to repeat.
    """
    run = _claim(job, _last_due(now, ZoneInfo(time_zone), hour), now)
    if run is None:
        return False
    try:
        work()
    except Exception as error:
        with suppress(Error):
            NightlyRun.objects.filter(pk=run.pk).update(error=_cause(error))
        raise
    NightlyRun.objects.filter(pk=run.pk).update(finished_at=timezone.now(), error="")
    NightlyRun.objects.filter(job=job, night__lt=run.night - _KEPT_FOR).delete()
    return True


def _cause(error: Exception) -> str:
    if isinstance(error, ExceptionGroup):
        return _cause(error.exceptions[0])
    return redact(" ".join(str(error).replace("\0", " ").split()))[:500] or type(error).__name__


def _last_due(now: datetime, zone: ZoneInfo, hour: int) -> datetime:
    """When a nightly job last fell due.

    An hour that the clocks skip falls due as they jump, and one that they repeat, the first time.
    """
    today = now.astimezone(zone).date()
    moments = (datetime.combine(today - timedelta(days=days), time(hour), zone) for days in range(3))
    return next(moment for moment in moments if moment.astimezone(UTC) <= now)


def _claim(job: str, due: datetime, now: datetime) -> NightlyRun | None:
    runs = NightlyRun.objects.filter(job=job)
    # The upper bound keeps a run made while the clock was far ahead from standing in for every night since.
    since_due = Q(claimed_at__range=(due, now + RETRY_AFTER))
    done_or_running = since_due & (Q(finished_at__isnull=False) | Q(claimed_at__gt=now - RETRY_AFTER))
    if runs.filter(done_or_running).exists():
        return None
    run, created = runs.get_or_create(job=job, night=due.date(), defaults={"claimed_at": now})
    # The unique constraint picks one creator, and the conditional update one process to take over.
    if created or runs.filter(~done_or_running, pk=run.pk).update(claimed_at=now, finished_at=None):
        return run
    return None
