"""The administrator's page on whether the site is looking after itself."""

import shutil
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.contrib.auth.signals import user_logged_in
from django.core.exceptions import PermissionDenied
from django.db.models import Max, QuerySet
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import filesizeformat, pluralize
from django.utils import dateformat, timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

import bowlingsite
from bowlingsite.backups.making import latest_backup
from leagues.core.queries.mail_server import mail_state
from leagues.hosting.queries.second_folder import second_folder
from leagues.models import League, NightlyRun, Season
from leagues.reports.queries import undelivered, unsent

# A day, and the hours that a change of clocks and a second try may add.
_OVERDUE = timedelta(hours=28)
_LEAST_FREE_BYTES = 500 << 20
_NOT_RUNNING = "These jobs are done by the serve command, so it must be running."


class Check(NamedTuple):
    name: str
    state: str
    fault: str = ""


@login_required
@require_safe
@never_cache
def status(request: HttpRequest) -> HttpResponse:
    if not request.user.is_superuser:
        raise PermissionDenied("Only administrators can see the site’s status.")
    seasons = Season.objects.filter(pk__in=undelivered().values("report__season")).select_related("league")
    context = {"title": "Site status", "checks": checks(), "seasons_with_failures": seasons}
    return render(request, "admin/status.html", context)


@receiver(user_logged_in)
def tell_of_faults(request: HttpRequest, user: User, **_: Any) -> None:
    if user.is_superuser and (names := [check.name.lower() for check in checks() if check.fault]):
        text = f"The site needs attention: {', '.join(names)}."
        messages.error(request, f"{text} See Site status, on your account page.", fail_silently=True)


def checks() -> list[Check]:
    return [
        _backup(),
        _second_folder(),
        _reports(),
        _mail(),
        _disk(),
        Check("Version", bowlingsite.__version__),
    ]


def _backup() -> Check:
    runs = NightlyRun.objects.filter(job="backup")
    last = latest_backup()
    state = f"{_when(last)}, in {settings.DATA_DIR / 'backups'}" if last else "None on this machine yet"
    return Check("Last backup", state, _fault_of(runs))


def _second_folder() -> Check:
    if not (second := second_folder()):
        return Check("Second folder", "None, so the backups are on the same disk as the data. See Backups.")
    state = f"Last got a backup on {_when(second.copied)}, in {second.path}"
    if timezone.now() - second.newest <= _OVERDUE:
        return Check("Second folder", f"{state}. {second.fault}" if second.fault else state)
    return Check("Second folder", state, f"A newer backup is overdue. {second.fault or _NOT_RUNNING}")


def _reports() -> Check:
    leagues = League.objects.filter(seasons__is_archived=False).distinct()
    runs = {league: NightlyRun.objects.filter(job=f"reports:{league.pk}") for league in leagues}
    faults = [f"{league}: {fault}" for league, own in runs.items() if (fault := _fault_of(own))]
    last = NightlyRun.objects.filter(job__startswith="reports:").aggregate(at=Max("finished_at"))["at"]
    state = _when(last) if last else "None yet" if runs else "None, as no season is open"
    return Check("Nightly reports", state, " ".join(faults))


def _fault_of(runs: QuerySet[NightlyRun]) -> str:
    run = runs.filter(claimed_at__lte=timezone.now()).order_by("claimed_at").last()
    if run and run.error:
        return f"The try at {_when(run.claimed_at)} failed: {run.error}"
    if run and timezone.now() - run.claimed_at > _OVERDUE:
        return f"It has not run since {_when(run.claimed_at)}. {_NOT_RUNNING}"
    return ""


def _mail() -> Check:
    server, fault = mail_state()
    waiting, failed = unsent().count(), undelivered().count()
    state = f"Through {server}" if server else "Not working" if fault else "Off"
    if server and server.hold:
        fault = "Mail waits until a test goes through. Send a test mail, or check Settings."
    elif server and failed:
        latest = undelivered().order_by("tried_at").last()
        fault = f"{failed:,} message{pluralize(failed)} did not get through. {latest and latest.error}"
    return Check("Mail", f"{state}. {waiting:,} waiting, {failed:,} failed", fault)


def _disk() -> Check:
    disk = shutil.disk_usage(settings.DATA_DIR)
    fault = "It is nearly full. No score can be saved once it is." if disk.free < _LEAST_FREE_BYTES else ""
    return Check("Free disk", f"{filesizeformat(disk.free)} of {filesizeformat(disk.total)}", fault)


def _when(moment: datetime) -> str:
    return dateformat.format(timezone.localtime(moment), "j M Y, H:i T")
