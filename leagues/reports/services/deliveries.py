"""Mail published reports, once to each recipient."""

from contextlib import closing
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from leagues.core.services.audit import COMMAND_LINE, Actor, log_change
from leagues.core.services.locks import lock_season
from leagues.errors import Refused
from leagues.models import Delivery, Recipient, Report, Season
from leagues.reports.formats.mail import ReportMail
from leagues.reports.queries import current_report, is_superseded
from leagues.reports.services.smtp import Mailer, mail_server

_Status = Delivery.Status
_ABANDONED_AFTER = timedelta(minutes=30)


class Mailing(NamedTuple):
    """How many messages went out, and each failure as (address, reason)."""

    sent: int
    failures: list[tuple[str, str]]

    def __str__(self) -> str:
        return f"{self.sent} sent" + (f", {len(self.failures)} failed" if self.failures else "")


def subscribers(season: Season) -> QuerySet[Recipient]:
    return Recipient.objects.filter(league=season.league_id, unsubscribed_at=None)


def queue(report: Report) -> None:
    """Add a delivery for each subscriber who has none. The caller locks the season."""
    missing = subscribers(report.season).exclude(deliveries__report=report)
    Delivery.objects.bulk_create(Delivery(report=report, recipient=recipient) for recipient in missing)


def drop_unsent(deliveries: QuerySet[Delivery]) -> None:
    deliveries.exclude(status=_Status.SENT).update(status=_Status.DROPPED)


def count_unsent(season: Season) -> int:
    """How many messages `send_unsent` would try."""
    report = _report_for_newcomers(season)
    newcomers = subscribers(season).exclude(deliveries__report=report).count() if report else 0
    return newcomers + _unsent().filter(report__season=season).count()


def send_unsent(season: Season) -> Mailing:
    """Send what is waiting or has failed. With mail off, it waits. Call this outside a transaction."""
    with transaction.atomic():
        lock_season(season.pk)
        if report := _report_for_newcomers(season):
            queue(report)
    return _send(Report.objects.filter(season=season))


def resend_report(report: Report, *, actor: Actor = COMMAND_LINE) -> Mailing:
    """Mail a report to every subscriber, whether or not they had it. Call this outside a transaction."""
    if not mail_server():
        raise Refused("Mail is off. To turn it on, set BOWLING_SMTP_URL and restart the site.")
    with transaction.atomic():
        lock_season(report.season_id)
        if report.is_provisional:
            raise Refused(f"Week {report.week}’s report is provisional, so it is not mailed.")
        if is_superseded(report):
            raise Refused(f"Week {report.week}’s report has a newer revision. Send that one.")
        if not subscribers(report.season).exists():
            raise Refused("This league has no recipients. Add some first.")
        queue(report)
        report.deliveries.filter(recipient__unsubscribed_at=None).exclude(status=_Status.SENDING).update(
            status=_Status.WAITING, error=""
        )
        summary = f"Sent the report for week {report.week} again"
        log_change(actor=actor, action="report", summary=summary, season_id=report.season_id)
    return _send(Report.objects.filter(pk=report.pk))


def _report_for_newcomers(season: Season) -> Report | None:
    """The report to send to someone new.

    Someone who joins the list gets the league's latest sheet, and no older season's.
    """
    report = current_report(season)
    if report is None:
        return None
    later = Report.objects.filter(season__league=season.league_id, is_provisional=False, date__gt=report.date)
    return None if later.exclude(season=season).exists() else report


def _unsent() -> QuerySet[Delivery]:
    abandoned = Q(status=_Status.SENDING, tried_at__lt=timezone.now() - _ABANDONED_AFTER)
    return Delivery.objects.filter(Q(status__in=[_Status.WAITING, _Status.FAILED]) | abandoned)


def _send(reports: QuerySet[Report]) -> Mailing:
    server = mail_server()
    if not server:
        return Mailing(0, [])
    sent, failures = 0, []
    due = reports.filter(pk__in=_unsent().filter(report__in=reports).values("report"))
    with closing(Mailer(server)) as mailer:
        for report in list(due.order_by("week")):
            mail = ReportMail(report)
            deliveries = _unsent().filter(report=report, recipient__unsubscribed_at=None)
            for delivery in list(deliveries.select_related("recipient").order_by("pk")):
                message = mail.to(delivery.recipient, server.sender)
                # The claim is one committed statement: only one process wins it, and no lock outlasts it.
                if (
                    not _unsent()
                    .filter(pk=delivery.pk)
                    .update(status=_Status.SENDING, tried_at=timezone.now())
                ):
                    continue
                row = Delivery.objects.filter(pk=delivery.pk)
                if error := mailer.send(message):
                    row.filter(status=_Status.SENDING).update(status=_Status.FAILED, error=error)
                    failures.append((delivery.recipient.email, error))
                else:
                    row.update(status=_Status.SENT, sent_at=timezone.now(), error="")
                    sent += 1
    return Mailing(sent, failures)
