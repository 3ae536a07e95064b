from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from leagues.core.services.nightly import RETRY_AFTER, run_nightly
from leagues.models import NightlyRun
from tests.threads import at_once

pytestmark = [pytest.mark.django_db, pytest.mark.database]
ZONE = "America/New_York"
NOON = datetime(2026, 9, 8, 16, tzinfo=UTC)


def runs(now, *, hour=3, job="job", work=lambda: None):
    return run_nightly(job=job, now=now, time_zone=ZONE, hour=hour, work=work)


def crash():
    raise OSError("disk full")


@pytest.mark.parametrize(
    ("start", "hour", "expected"),
    [
        (date(2026, 3, 6), 2, ["07 02:00 EST", "08 03:00 EDT", "09 02:00 EDT"]),
        (date(2026, 10, 30), 1, ["31 01:00 EDT", "01 01:00 EDT", "02 01:00 EST"]),
    ],
)
def test_a_skipped_or_repeated_hour_runs_once(start, hour, expected):
    first = datetime(start.year, start.month, start.day, 16, tzinfo=UTC)
    runs(first, hour=hour)
    ticks = [first + timedelta(minutes=30 * step) for step in range(144)]
    ran = [tick.astimezone(ZoneInfo(ZONE)) for tick in ticks if runs(tick, hour=hour)]
    assert [f"{tick:%d %H:%M %Z}" for tick in ran] == expected


def test_downtime_is_caught_up_in_one_run_and_old_claims_are_dropped():
    later = NOON + timedelta(days=40)
    assert [runs(NOON), runs(later), runs(later)] == [True, True, False]
    assert NightlyRun.objects.get().night == later.date()


def test_jobs_do_not_block_each_other():
    assert [runs(NOON, job="one"), runs(NOON, job="other")] == [True, True]


def test_a_run_that_never_finished_is_tried_again():
    with pytest.raises(OSError, match="disk full"):
        runs(NOON, work=crash)
    assert [runs(NOON + RETRY_AFTER * share) for share in (0.5, 1, 3)] == [False, True, False]


def test_moving_the_hour_later_still_runs_that_evening():
    assert runs(NOON, hour=3)
    assert [runs(NOON + timedelta(hours=later), hour=22) for later in (1, 10, 11)] == [False, True, False]


def test_a_clock_that_was_set_ahead_costs_no_night():
    assert runs(NOON + timedelta(days=2))
    assert [runs(NOON), runs(NOON + timedelta(days=1))] == [True, True]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("abandoned", [False, True])
def test_one_of_many_processes_wins(abandoned):
    if abandoned:
        NightlyRun.objects.create(job="job", night=NOON.date(), claimed_at=NOON - RETRY_AFTER)
    assert sum(at_once(6, lambda: runs(NOON))) == 1
