"""Decides who is due a published report. `outbox` sends it."""

from contextlib import AbstractContextManager

from django.db.models import QuerySet

from leagues.core.queries.mail_server import require_mail_server
from leagues.core.queries.scopes import Scope, subject_of
from leagues.core.services.actors import COMMAND_LINE, Actor
from leagues.core.services.writing import Kind, Write, changing
from leagues.errors import Code, Refused
from leagues.models import Delivery, Recipient, Report, Season, TrialMail
from leagues.reports.queries import current_report, is_superseded
from leagues.reports.services.bowlers import follow_contacts
from leagues.reports.services.outbox import due_deliveries

_Status = Delivery.Status
_AFRESH = {"status": _Status.WAITING, "tries": 0, "retry_at": None, "error": ""}


def subscribers(season: Season) -> QuerySet[Recipient]:
    return Recipient.objects.filter(league=season.league_id, unsubscribed_at=None)


def queue(report: Report) -> None:
    """Add a delivery for each subscriber who has none."""
    follow_contacts(report.season.league_id)
    missing = subscribers(report.season).exclude(deliveries__report=report)
    Delivery.objects.bulk_create(Delivery(report=report, recipient=recipient) for recipient in missing)


def drop_unsent(deliveries: QuerySet[Delivery]) -> None:
    deliveries.exclude(status=Delivery.Status.SENT).update(status=Delivery.Status.DROPPED)


def count_unsent(season: Season) -> int:
    """How many messages a run would try."""
    report = _report_for_newcomers(season)
    newcomers = subscribers(season).exclude(deliveries__report=report).count() if report else 0
    return newcomers + due_deliveries(None).filter(report__season=season).count()


def queue_unsent(season: Season, *, asked_by: Actor | None = None) -> None:
    """Queue the latest report for those who have not had it, and if someone asks, all that has failed.

    A season that has been archived holds its mail until a result changes, or someone asks for it.
    """
    with _changing_mail(Scope(competition=season.pk), asked_by or COMMAND_LINE):
        if asked_by:
            Season.objects.filter(pk=season.pk, is_archived=False).update(holds_mail=False)
            Delivery.objects.filter(report__season=season, status=_Status.FAILED).update(**_AFRESH)
        if report := _report_for_newcomers(season):
            queue(report)


def resend_unsure(delivery: Delivery, *, actor: Actor) -> None:
    """Someone has found out that it did not arrive."""
    with _changing_mail(Scope(competition=delivery.report.season_id), actor):
        Delivery.objects.filter(pk=delivery.pk, status=_Status.UNSURE).update(**_AFRESH)


def queue_trial(*, address: str, actor: Actor) -> None:
    require_mail_server()
    with _changing_mail(Scope(), actor):
        TrialMail.objects.filter(user=actor.user).delete()
        TrialMail.objects.create(user=actor.user, address=address)


def resend_report(report: Report, *, actor: Actor = COMMAND_LINE) -> None:
    """Queue a report for every subscriber, whether or not they had it."""
    require_mail_server()
    with _changing_mail(
        Scope(competition=report.season_id, subject=f"mail of {subject_of(report)}"), actor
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
            **_AFRESH
        )
        write.note(f"Sent the report for week {report.week} again")


def _changing_mail(scope: Scope, actor: Actor) -> AbstractContextManager[Write]:
    return changing(scope, actor=actor, action="report", kind=Kind.UPKEEP)


def _report_for_newcomers(season: Season) -> Report | None:
    """The report to send to someone new.

    Someone who joins the list gets the league's latest sheet, and no older season's.
    """
    report = current_report(season)
    if report is None or Season.objects.filter(pk=season.pk, holds_mail=True).exists():
        return None
    later = Report.objects.filter(season__league=season.league_id, is_provisional=False, date__gt=report.date)
    return None if later.exclude(season=season).exists() else report
