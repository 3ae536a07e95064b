"""Turn mail on and off. Nothing here talks to the mail server: the outbox sends the test."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Q
from django.utils import timezone

from leagues.core.queries.mail_server import kept_password, mail_state
from leagues.core.queries.site_settings import fixed_settings
from leagues.core.services.letters import drop_letters
from leagues.core.services.writing import Actor
from leagues.errors import Code, Refused
from leagues.hosting.services.settings import changing_settings
from leagues.models import Delivery, Letter, Mail, MailPassword, TrialMail
from leagues.models.tokens import new_revision
from leagues.reports.services.deliveries import drop_unsent, queue_trial
from leagues.reports.services.outbox import due_deliveries

_SUBJECT = "mail settings"
_NEWS_FOR = timedelta(days=7)
_UNSENT = Q(status=Mail.Status.WAITING) | Q(status=Mail.Status.FAILED, retry_at__isnull=False)


def save_mail(values: Mapping[str, Any], *, password: str, actor: Actor) -> None:
    """Store the settings' `mail_` fields, and queue a test. Other mail is held until a test goes through.

    With no `password`, the one that was typed for the same server and user is kept.
    """
    _refuse_if_fixed()
    with changing_settings(_SUBJECT, actor) as (write, chosen):
        if not is_mail_flowing():
            _drop_old_news()
        for name, value in values.items():
            setattr(chosen, name, value)
        secret = password or kept_password(chosen)
        if chosen.mail_username and not secret:
            raise Refused(
                Code.INVALID,
                "Type the password. A saved one is kept only while the server, port, security and user "
                "stay the same.",
            )
        chosen.mail_hold = new_revision()
        chosen.save()
        MailPassword.objects.all().delete()
        if chosen.mail_username:
            MailPassword.objects.create(login=chosen.mail_login, password=secret)
        through = f"{chosen.mail_host}:{chosen.mail_port}" + ", with a new password" * bool(password)
        write.note(f"Set mail to go from {chosen.mail_address} through {through}")
        queue_trial(address=actor.user.email or chosen.mail_address, actor=actor.continuing())


def turn_mail_off(*, actor: Actor) -> None:
    _refuse_if_fixed()
    with changing_settings(_SUBJECT, actor) as (write, chosen):
        if chosen.mail_provider:
            write.note("Turned mail off")
        chosen.mail_provider = ""
        chosen.save()
        MailPassword.objects.all().delete()
        TrialMail.objects.all().delete()


def is_mail_flowing() -> bool:
    server, _ = mail_state()
    return bool(server and not server.hold)


def count_news() -> int:
    """How many waiting messages will go out once mail flows."""
    reports = due_deliveries(None).filter(report__published_at__gte=_news_since())
    return reports.count() + Letter.objects.filter(_UNSENT, asked_at__gte=_news_since()).count()


def _drop_old_news() -> None:
    """Reports are queued while mail is off, and nobody wants last spring's standings."""
    drop_unsent(Delivery.objects.filter(_UNSENT, report__published_at__lt=_news_since()))
    drop_letters(Letter.objects.filter(_UNSENT, asked_at__lt=_news_since()))


def _news_since() -> datetime:
    return timezone.now() - _NEWS_FOR


def _refuse_if_fixed() -> None:
    if variable := fixed_settings().get("mail"):
        raise Refused(Code.NOT_READY, f"Mail is fixed by {variable}, so it cannot be changed here.")
