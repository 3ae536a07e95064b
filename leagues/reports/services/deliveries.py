"""Mail published reports, once to each recipient."""

from contextlib import AbstractContextManager, closing
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from leagues.core.queries.scopes import Scope, subject_of
from leagues.core.services.actors import COMMAND_LINE, Actor
from leagues.core.services.writing import Write, changing
from leagues.errors import Code, Refused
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
    """Add a delivery for each subscriber who has none."""
    missing = subscribers(report.season).exclude(deliveries__report=report)
    Delivery.objects.bulk_create(Delivery(report=report, recipient=recipient) for recipient in missing)


def count_unsent(season: Season) -> int:
    """How many messages `send_unsent` would try."""
    report = _report_for_newcomers(season)
    newcomers = subscribers(season).exclude(deliveries__report=report).count() if report else 0
    return newcomers + _unsent().filter(report__season=season).count()


def send_unsent(season: Season, *, asked_by: Actor | None = None) -> Mailing:
    """Send what is waiting or has failed. With mail off, it waits. Call this outside a transaction.

    A season that has been archived holds its mail until a result changes, or someone asks for it.
    """
    with _changing_mail(Scope(season=season.pk), asked_by or COMMAND_LINE):
        if asked_by:
            Season.objects.filter(pk=season.pk, is_archived=False).update(holds_mail=False)
        if report := _report_for_newcomers(season):
            queue(report)
    return _send(Report.objects.filter(season=season))


def resend_report(report: Report, *, actor: Actor = COMMAND_LINE) -> Mailing:
    """Mail a report to every subscriber, whether or not they had it. Call this outside a transaction."""
    if not mail_server():
        raise Refused(
            Code.NOT_READY, "Mail is off. To turn it on, set BOWLING_SMTP_URL and restart the site."
        )
    with _changing_mail(
        Scope(season=report.season_id, subject=f"mail of {subject_of(report)}"), actor
    ) as write:
        if write.current(report).withdrawn_at:
            raise Refused(Code.INVALID, f"Week {report.week}’s report is withdrawn, so it is not mailed.")
        if report.is_provisional:
            raise Refused(Code.NOT_READY, f"Week {report.week}’s report is provisional, so it is not mailed.")
        if is_superseded(report):
            raise Refused(Code.STALE, f"Week {report.week}’s report has a newer revision. Send that one.")
        if not subscribers(report.season).exists():
            raise Refused(Code.NOT_READY, "This league has no recipients. Add some first.")
        queue(report)
        report.deliveries.filter(recipient__unsubscribed_at=None).exclude(status=_Status.SENDING).update(
            status=_Status.WAITING, error=""
        )
        write.note(f"Sent the report for week {report.week} again")
    return _send(Report.objects.filter(pk=report.pk))


def _changing_mail(scope: Scope, actor: Actor) -> AbstractContextManager[Write]:
    return changing(scope, actor=actor, action="report", watched=False, even_archived=True)


def _report_for_newcomers(season: Season) -> Report | None:
    """The report to send to someone new.

    Someone who joins the list gets the league's latest sheet, and no older season's.
    """
    report = current_report(season)
    if report is None or Season.objects.filter(pk=season.pk, holds_mail=True).exists():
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
