import io
from pathlib import Path

from django.conf import settings
from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render

from bowlingsite.front.declaring import served
from leagues.hosting.forms.backups import SecondFolderForm
from leagues.hosting.queries.backups import is_unused, kept_backup, kept_backups
from leagues.hosting.queries.second_folder import likely_folders, second_folder
from leagues.hosting.services.backups import fresh_backup
from leagues.hosting.services.second_folder import choose, stop_copying
from leagues.hosting.views.authorising import administrator_only
from leagues.web.submissions import posted, refusal_as_message, refusal_on


@administrator_only
def site_backups(request: HttpRequest) -> HttpResponse:
    if posted(request, "stop"):
        stop_copying()
        messages.success(request, "Backups are no longer copied. Those in the folder were left there.")
        return redirect("site_backups")
    second = second_folder()
    form = SecondFolderForm(posted(request), initial={"folder": second and second.path})
    if form.is_valid():
        with refusal_on(request, form):
            _tell_of_first_copy(request, choose(form.cleaned_data["folder"]))
            return redirect("site_backups")
    context = {
        "form": form,
        "second": second,
        "likely": [] if second else likely_folders(),
        "kept": kept_backups(),
        "folder": settings.DATA_DIR / "backups",
        "is_unused": is_unused(),
    }
    return render(request, "hosting/backups.html", context)


@served("files")
@administrator_only
def download_backup(request: HttpRequest) -> HttpResponseBase:
    if "name" not in request.GET:
        with refusal_as_message(request), fresh_backup() as path:
            return FileResponse(io.BytesIO(path.read_bytes()), as_attachment=True, filename=path.name)
    elif kept := kept_backup(request.GET["name"]):
        return FileResponse(kept.path.open("rb"), as_attachment=True)
    else:
        messages.error(request, "That backup is no longer kept.")
    return redirect("site_backups")


def _tell_of_first_copy(request: HttpRequest, folder: Path) -> None:
    messages.success(request, f"A backup has been copied to {folder}, and each night’s will follow it.")
    is_synced = any(map(folder.is_relative_to, likely_folders()))
    if not is_synced and folder.stat().st_dev == settings.DATA_DIR.stat().st_dev:
        text = (
            "That folder is on the same disk as the site, so it helps only if it is synced to somewhere else."
        )
        messages.warning(request, text)
