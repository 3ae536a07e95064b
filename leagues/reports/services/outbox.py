"""Sends the mail that is due. Pages only queue it, so a slow mail server holds none of them."""

from contextlib import closing
from datetime import datetime, timedelta
from email.headerregistry import Address
from typing import NamedTuple, TypeVar

from django.core.mail import EmailMessage
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from leagues.core.queries.mail_server import mail_server
from leagues.core.services.letters import drop_letters
from leagues.models import Delivery, Letter, Mail, Season, SiteSettings, TrialMail
from leagues.reports.formats.mail import ReportMail, plain_message, trial_message
from leagues.reports.services.smtp import Failure, FailureKind, Mailer

_Status = Mail.Status
_Mail = TypeVar("_Mail", Delivery, Letter, TrialMail)
_ABANDONED_AFTER = timedelta(minutes=10)
_FIRST_WAIT, _LONGEST_WAIT = timedelta(minutes=1), timedelta(hours=4)
_MOST_TRIES = 36  # About five days.
_STOPPED = "The site stopped while it was sending this."


class Mailing(NamedTuple):
    """How many messages went out, and each failure as (address, reason)."""

    sent: int
    failures: list[tuple[str, str]]

    def __str__(self) -> str:
        return f"{self.sent} sent" + (f", {len(self.failures)} failed" if self.failures else "")


def due_deliveries(by: datetime | None) -> QuerySet[Delivery]:
    return Delivery.objects.filter(_due(by), recipient__unsubscribed_at=None)


def _due(by: datetime | None) -> Q:
    """Those that wait, or whose next try falls by then. With None, whenever it falls."""
    retried = Q(retry_at__lte=by) if by else Q(retry_at__isnull=False)
    return Q(status=_Status.WAITING) | Q(retried, status=_Status.FAILED)


def send_due(*, by: datetime | None, season: Season | None = None) -> Mailing:
    """Send test mail, letters, and the `due_deliveries` of one season or all.

    Call this outside a transaction. With mail off, they wait, and so they do until new settings pass a test.
    Raises Refused if the mail setting cannot be read.
    """
    trials = TrialMail.objects.filter(status=_Status.WAITING)
    # In this order, so that a test that came with new settings is never sent by the old ones.
    waiting, server = list(trials), mail_server()
    if not server:
        return Mailing(0, [])
    _give_up_abandoned()
    due = due_deliveries(by).filter(Q(report__season=season) if season else Q())
    outcomes: list[tuple[str, Failure | None]] = []
    with closing(Mailer(server)) as mailer:
        passed = [_send_trial(mailer, trial) for trial in waiting if _claim(trials, trial)]
        if server.hold and not any(passed):
            return Mailing(0, [])
        letters = Letter.objects.filter(_due(by))
        for letter in list(letters):
            if _claim(letters, letter):
                _send_letter(mailer, letter, server.sender)
        by_report: dict[int, ReportMail] = {}
        for delivery in list(due.select_related("recipient").order_by("report", "pk")):
            if delivery.report_id not in by_report:
                by_report = {delivery.report_id: ReportMail(delivery.report)}
            message = by_report[delivery.report_id].to(delivery.recipient, server.sender)
            if _claim(due, delivery):
                failure = _send(mailer, delivery, message, may_retry=delivery.tries < _MOST_TRIES)
                outcomes.append((delivery.recipient.email, failure))
    failures = [(address, failure.reason) for address, failure in outcomes if failure]
    return Mailing(len(outcomes) - len(failures), failures)


def _send_trial(mailer: Mailer, trial: TrialMail) -> bool:
    """Returns whether it went through, which ends the hold on other mail."""
    server = mailer.server
    if _send(mailer, trial, trial_message(trial.address, server.sender), may_retry=False):
        return False
    if server.hold:
        SiteSettings.objects.filter(mail_hold=server.hold).update(mail_hold="")
    return True


def _send_letter(mailer: Mailer, letter: Letter, sender: Address) -> None:
    row = Letter.objects.filter(pk=letter.pk)
    if letter.expires_at and letter.expires_at < timezone.now():
        drop_letters(row)
        return
    # A notice may have been put right while the letters before this one were sent.
    if not (now := row.filter(status=_Status.SENDING).first()):
        return
    message = plain_message(now.subject, now.text, now.address, sender, stop_url=now.stop_url)
    _send(mailer, letter, message, may_retry=letter.tries < _MOST_TRIES)


def _give_up_abandoned() -> None:
    for rows in (Delivery.objects.all(), Letter.objects.all(), TrialMail.objects.all()):
        abandoned = rows.filter(status=_Status.SENDING, tried_at__lt=timezone.now() - _ABANDONED_AFTER)
        if abandoned.exists():  # Even an update of no rows would wait for SQLite's lock.
            abandoned.update(status=_Status.UNSURE, error=_STOPPED, **rows.model.BLANKED)


def _claim(due: QuerySet[_Mail], mail: _Mail) -> bool:
    """One committed statement: only one process wins it, and no lock outlasts it."""
    # PostgreSQL checks only an update's own conditions again after waiting for a rival, not a subquery's.
    unchanged = type(mail).objects.filter(pk=mail.pk, status=mail.status, tries=mail.tries)
    mail.tries += 1
    claimed = unchanged.filter(pk__in=due.filter(pk=mail.pk).values("pk"))
    return claimed.update(status=_Status.SENDING, tried_at=timezone.now(), tries=F("tries") + 1) == 1


def _send(mailer: Mailer, mail: _Mail, message: EmailMessage, *, may_retry: bool) -> Failure | None:
    failure, row = mailer.send(message), type(mail).objects.filter(pk=mail.pk)
    if failure is None:
        row.update(status=_Status.SENT, sent_at=timezone.now(), retry_at=None, error="", **mail.BLANKED)
        return None
    wait = _FIRST_WAIT * min(2 ** (mail.tries - 1), _LONGEST_WAIT // _FIRST_WAIT)
    is_retried = may_retry and failure.kind == FailureKind.TEMPORARY
    row.filter(status=_Status.SENDING).update(
        status=_Status.UNSURE if failure.kind == FailureKind.UNSURE else _Status.FAILED,
        retry_at=timezone.now() + wait if is_retried else None,
        error=failure.reason,
        **({} if is_retried else mail.BLANKED),
    )
    return failure
