"""A tournament's file: download it, or add a tournament from one."""

from dataclasses import replace

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from bowlingsite.front.declaring import served
from leagues.core.services.names import free_slug
from leagues.exchange.forms import SeasonFileForm
from leagues.exchange.season_file.faults import FaultyFile
from leagues.exchange.spreadsheets import Fault
from leagues.exchange.views.downloads import attachment
from leagues.models import Tournament
from leagues.tournaments.services.importing import import_tournament
from leagues.tournaments.tournament_file.reader import read_tournament_file
from leagues.tournaments.tournament_file.writer import export_tournament
from leagues.tournaments.views.authorising import director_of
from leagues.web.guards import actor_of, note_the_log
from leagues.web.submissions import posted, refusal_on


@served("files")
@director_of
def download(request: HttpRequest, tournament: Tournament) -> FileResponse:
    return attachment(export_tournament(tournament).encode(), tournament.slug, "json")


@login_required
def upload(request: HttpRequest) -> HttpResponse:
    """It replaces nothing: a tournament that is here already is added beside itself."""
    if not request.user.is_staff:
        raise PermissionDenied("Only a secretary or an administrator can add a tournament.")
    note_the_log(request)
    form, faults = SeasonFileForm(posted(request), request.FILES or None, label="Tournament file"), []
    if form.is_valid():
        with refusal_on(request, form):
            try:
                file = read_tournament_file(form.cleaned_data["data"])
            except FaultyFile as faulty:
                faults = list(map(Fault, faulty.faults))
            else:
                # A file cannot be sent again from a preview, and a new tournament changes nothing else.
                actor = replace(actor_of(request), agrees_to_all=True)
                tournament = import_tournament(
                    file=replace(file, slug=free_slug(Tournament, file.slug)), actor=actor
                )
                beside = (
                    "" if tournament.slug == file.slug else " Its address was taken, so it has a new one."
                )
                messages.success(request, f"{tournament} is imported.{beside}")
                return redirect("tournament_manage", tournament.slug)
    return render(
        request, "tournaments/import.html", {"form": form, "faults": faults, "fault_count": len(faults)}
    )
