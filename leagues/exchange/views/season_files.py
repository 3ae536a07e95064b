"""Upload a season file, see what it holds, and store it."""

from functools import partial
from itertools import chain
from pathlib import Path

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from leagues.errors import Refused
from leagues.exchange.forms import Choices, DestinationForm, SeasonFileForm
from leagues.exchange.season_file.reader import read_season_file
from leagues.exchange.services.season_files import import_season, season_to_replace
from leagues.exchange.services.uploads import (
    SEASON_FILE,
    discard_upload,
    keep_upload,
    save_choices,
    waiting_uploads,
)
from leagues.exchange.spreadsheets import Fault, holds_scores
from leagues.exchange.views.imports import no_longer_waiting, target_of
from leagues.models import Upload
from leagues.web.authorising import signed_in
from leagues.web.guards import actor_of, note_the_log
from leagues.web.submissions import posted, refusal_as_message


def _staff(request: HttpRequest) -> User:
    if not request.user.is_staff:
        raise PermissionDenied("Only a secretary or an administrator can add a season.")
    return signed_in(request)


def _tell_of_backup(request: HttpRequest, backup: Path) -> None:
    messages.info(request, f"To take this back, ask an administrator to restore the backup {backup.name}.")


@login_required
@require_POST
def upload_season_file(request: HttpRequest) -> HttpResponse:
    _staff(request)
    form = SeasonFileForm(request.POST, request.FILES)
    if form.is_valid():
        file = form.cleaned_data["file"]
        with refusal_as_message(request):
            upload = keep_upload(
                season=None,
                file_name=file.name,
                data=form.cleaned_data["data"],
                choices=SEASON_FILE,
                actor=actor_of(request),
            )
            return redirect("season_file_preview", upload.key)
    for error in chain.from_iterable(form.errors.values()):
        messages.error(request, str(error))
    return redirect("import_scores")


def _as_scores(request: HttpRequest, upload: Upload) -> HttpResponse:
    """A sheet of scores came in place of a season file. All that it lacks is where to put them."""
    form = DestinationForm(upload.user, posted(request))
    if form.is_valid():
        choices = Choices.remembered(target_of(upload.user, form.season), bytes(upload.data))
        save_choices(upload=upload, season=form.season, choices=choices.to_json())
        return redirect("import_preview", upload.key)
    return render(request, "exchange/destination.html", {"upload": upload, "form": form})


@login_required
@never_cache
def season_file_preview(request: HttpRequest, key: str) -> HttpResponse:
    note_the_log(request)
    upload = waiting_uploads(_staff(request)).filter(key=key).first()
    if upload is None or upload.choices != SEASON_FILE:
        return no_longer_waiting(request)
    if posted(request, "discard"):
        discard_upload(upload)
        return redirect("import_scores")
    if holds_scores(bytes(upload.data)):
        return _as_scores(request, upload)
    try:
        file = read_season_file(bytes(upload.data))
        existing = season_to_replace(file, actor_of(request))
    except Refused as refusal:
        faults = list(map(Fault, str(refusal).split("\n")))
        context = {"upload": upload, "faults": faults, "fault_count": len(faults)}
        return render(request, "exchange/season_file.html", context)
    if posted(request, "import") or posted(request, "replace"):
        if existing and not posted(request, "replace"):
            messages.error(request, f"{existing} has been added since. Nothing was imported.")
        else:
            with refusal_as_message(request):
                season = import_season(
                    file=file,
                    actor=actor_of(request),
                    replace=bool(existing),
                    tell_of_backup=partial(_tell_of_backup, request),
                )
                discard_upload(upload)
                privacy = "" if season.league.is_public else " Its league is private."
                messages.success(request, f"{season} is imported.{privacy}")
                return redirect("season_manage", season.slug)
    games = (game for week in file.facts.weeks for match in week.matches for game in match.games)
    return render(
        request,
        "exchange/season_file.html",
        {
            "upload": upload,
            "file": file,
            "existing": existing,
            "games": sum(game.total is not None for game in games),
            "stored_games": existing and existing.games.exclude(total=None).count(),
        },
    )
