"""Restoring a backup into a site that is not in use yet."""

import shutil

from django.conf import settings
from django.contrib.auth.models import AnonymousUser, User
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from bowlingsite.backups.making import backups_dir, scratch_dir
from bowlingsite.computer import Choice
from bowlingsite.sizes import with_room_for_a_backup
from leagues.accounts.queries import usable_invitation
from leagues.accounts.services import first_run_path, hash_secret
from leagues.core.queries.site_settings import public_address, site_time_zone
from leagues.errors import Code, Refused
from leagues.hosting.forms.backups import RestoreForm
from leagues.hosting.queries.backups import has_games, is_unused, kept_backup, kept_backups
from leagues.hosting.services.backups import restore_while_running
from leagues.web.submissions import posted, refusal_as_message, refusal_on

# A restore ends every session, receipt and signed message, so a second tap learns of the first from this.
_RESTORED_BY = Choice("restored_by")


@never_cache
def site_restore(request: HttpRequest) -> HttpResponse:
    if not (request.user.is_superuser or _holds_first_run_link(request)):
        if request.user.is_authenticated:
            raise PermissionDenied("Only administrators can look after the site.")
        if _RESTORED_BY.read() != _browser(request):
            return redirect_to_login(request.path)
        if request.method == "POST":
            return _move_on(request)
        return _restored(request)
    if not is_unused():
        return render(request, "hosting/restore.html")

    name = request.POST.get("kept")
    form = RestoreForm(None) if name or posted(request) is None else RestoreForm(request.POST, request.FILES)
    if name:
        with refusal_as_message(request):
            if not (kept := kept_backup(name)):
                raise Refused(Code.GONE, "That backup is no longer kept.")
            restore_while_running(kept.path)
            return _done(request)
    elif form.is_valid():
        with refusal_on(request, form), scratch_dir(backups_dir()) as work:
            with (work / "upload").open("wb") as file:
                shutil.copyfileobj(form.cleaned_data["backup"], file)
            restore_while_running(work / "upload")
            return _done(request)
    context = {
        "form": form,
        "action": with_room_for_a_backup(request.path),
        "largest": settings.LARGEST_RESTORE >> 20,
        "has_games": has_games(),
        "kept": kept_backups(),
        "folder": settings.DATA_DIR / "backups",
    }
    return render(request, "hosting/restore.html", context)


def _restored(request: HttpRequest) -> HttpResponse:
    administrators = User.objects.filter(is_superuser=True, is_active=True).order_by("username")
    context = {
        "administrators": administrators,
        "address": "" if settings.SITE_URL else public_address(),
        "time_zone": site_time_zone().replace("_", " "),
    }
    return render(request, "hosting/restored.html", context)


def _holds_first_run_link(request: HttpRequest) -> bool:
    offer = usable_invitation(request.session.get("invitation", ""))
    return bool(offer and not offer.created_by)


def _browser(request: HttpRequest) -> str:
    """Names a browser until it next signs in."""
    return hash_secret(request.META.get("CSRF_COOKIE", ""))


def _done(request: HttpRequest) -> HttpResponse:
    # This account's id may now be someone else's.
    request.session.flush()
    request.user = AnonymousUser()
    _RESTORED_BY.write(_browser(request))
    return _move_on(request)


def _move_on(request: HttpRequest) -> HttpResponse:
    """A backup with no accounts in it needs a first administrator."""
    return redirect(first_run_path() or request.path)
