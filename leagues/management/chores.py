"""What `serve` does by itself. Every copy of the site tries, and the database picks the one that does."""

import logging
import time
from collections.abc import Callable, Mapping
from datetime import datetime
from typing import NoReturn

from django.contrib.sessions.backends.db import SessionStore
from django.core.management import CommandError
from django.db import close_old_connections
from django.utils import timezone

from bowlingsite.backups.making import back_up_and_prune
from leagues.core.queries.mail_server import mail_state
from leagues.core.queries.site_settings import SiteZone, site_time_zone
from leagues.core.services.allowances import clear_old_allowances
from leagues.core.services.letters import clear_old_letters
from leagues.core.services.nightly import run_nightly
from leagues.core.services.receipts import clear_old_receipts
from leagues.exchange.services.uploads import clear_old_uploads
from leagues.hosting.services.second_folder import catch_up
from leagues.people.services.contact_steps import forget_old_contacts
from leagues.reports.services.nightly import run_due_reports
from leagues.reports.services.outbox import send_due
from leagues.standings.queries.honours import prepare_honours
from leagues.tournaments.services.requests import forget_old_requests

Chore = Callable[[datetime], object]

_QUIET_HOUR = 4
_SECONDS_BETWEEN_MAILINGS = 2
_FAILED = "The %s failed, and will be tried again"
_log = logging.getLogger(__name__)


def _nightly(job: str, work: Callable[[], object]) -> Chore:
    return lambda now: run_nightly(job=job, now=now, time_zone=site_time_zone(), hour=_QUIET_HOUR, work=work)


def _back_up() -> None:
    if path := back_up_and_prune("nightly"):
        _log.info("Backed up to %s", path)


CHORES: dict[str, Chore] = {
    "nightly report": run_due_reports,
    "nightly backup": _nightly("backup", _back_up),
    "session clean-up": _nightly("sessions", SessionStore.clear_expired),
    "receipt clean-up": _nightly("receipts", clear_old_receipts),
    "allowance clean-up": _nightly("allowances", clear_old_allowances),
    "upload clean-up": _nightly("uploads", clear_old_uploads),
    "letter clean-up": _nightly("letters", clear_old_letters),
    "contact clean-up": _nightly("contacts", forget_old_contacts),
    "entry request clean-up": _nightly("entry requests", forget_old_requests),
    # Each machine keeps its own, so none claims this.
    "preparation of records": lambda now: prepare_honours(),
    # Nor this. It comes last, as a network drive can be slow to answer.
    "copy to the second folder": lambda now: catch_up(),
}


def send_mail(now: datetime) -> None:
    server, _ = mail_state()  # `serve` and the status page tell of a setting that cannot be read.
    if server and (mailing := send_due(by=now)).failures:
        _log.warning("Mail: %s. The first failure: %s", mailing, mailing.failures[0][1])


def do_chores(now: datetime, chores: Mapping[str, Chore] = CHORES) -> bool:
    """Returns whether they all went well."""
    went_well = True
    for name, chore in chores.items():
        try:
            close_old_connections()
            with timezone.override(SiteZone()):
                chore(now)
        except CommandError as refusal:
            _log.error(f"{_FAILED} (%s)", name, " ".join(str(refusal).split()))
            went_well = False
        except Exception:
            _log.exception(_FAILED, name)
            went_well = False
    return went_well


def do_chores_for_ever() -> NoReturn:
    while True:
        do_chores(timezone.now())
        time.sleep(60 - time.time() % 60)


def send_mail_for_ever() -> NoReturn:
    while True:
        went_well = do_chores(timezone.now(), {"mailing": send_mail})
        time.sleep(_SECONDS_BETWEEN_MAILINGS if went_well else 60)
