"""Publish each league's reports at its local hour, and queue their mail."""

import logging
from datetime import datetime
from functools import partial

from leagues.core.services.actors import Actor
from leagues.core.services.nightly import run_nightly
from leagues.errors import Refused
from leagues.models import League, Season
from leagues.reports.services.deliveries import queue_unsent
from leagues.reports.services.publishing import publish_report, reported_week

_NIGHTLY = Actor("Nightly report")
_log = logging.getLogger(__name__)


def run_due_reports(now: datetime) -> None:
    """Publish every report that is due.

    Call this every minute. A league that fails is logged and tried again later, and stops no other.
    """
    leagues = League.objects.filter(seasons__is_archived=False).distinct()
    for league in list(leagues):
        try:
            run_nightly(
                job=f"reports:{league.pk}",
                now=now,
                time_zone=league.time_zone,
                hour=league.report_hour,
                work=partial(_report_league, league),
            )
        except Exception:
            _log.exception("The nightly report of %s failed.", league.slug)


def _report_league(league: League) -> None:
    faults = []
    for season in list(league.seasons.filter(is_archived=False).order_by("pk")):
        try:
            _report_season(season)
        except Refused as refusal:
            _log.error("%s: %s", season.slug, refusal)
        except Exception as fault:
            faults.append(fault)
    if faults:
        raise ExceptionGroup("Some seasons were not reported.", faults)


def _report_season(season: Season) -> None:
    if reported_week(season) and (report := publish_report(season, actor=_NIGHTLY, results_only=True)):
        _log.info("%s: published %s.", season.slug, str(report).lower())
    queue_unsent(season)
