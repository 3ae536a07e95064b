"""An event's scores from a file or a paste: choose it, preview it, import it."""

from itertools import groupby
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from leagues.exchange.forms import Choices
from leagues.exchange.services.uploads import discard_upload, keep_upload, save_choices, waiting_uploads
from leagues.models import Tournament, Upload
from leagues.rules.match.recap_boxes import box_text
from leagues.rules.names import one_line
from leagues.rules.wording.phrases import counted
from leagues.tournaments.forms.score_files import EventFileForm, EventPreviewForm
from leagues.tournaments.queries.results import result_of
from leagues.tournaments.rules.facts import EventFacts
from leagues.tournaments.services.score_files import Aim, FilePlan, import_file, plan_file, read_for_event
from leagues.tournaments.views.authorising import director_of
from leagues.web.authorising import signed_in
from leagues.web.guards import actor_of
from leagues.web.submissions import posted, refusal_as_message, refusal_on

_LISTED = 200


@director_of
def event_score_file(request: HttpRequest, tournament: Tournament, key: str) -> HttpResponse:
    event = result_of(tournament).event(key).facts
    if "upload" in request.GET:
        waiting = waiting_uploads(signed_in(request), event=event.id)
        if upload := waiting.filter(key=one_line(request.GET["upload"])).first():
            return _preview(request, tournament, key, upload)
        messages.info(
            request, "That file is no longer waiting: it was imported or discarded, or is a day old."
        )
        return redirect(request.path)
    data = posted(request)
    form = EventFileForm(event, data, request.FILES if data is not None else None)
    if form.is_valid():
        with refusal_on(request, form):
            name, content = form.content()
            choices = _kept(event, Choices(), form.aim())
            upload = keep_upload(
                season=None, file_name=name, data=content, choices=choices, actor=actor_of(request)
            )
            return redirect(f"{request.path}?upload={upload.key}")
    return render(
        request, "tournaments/score_file.html", {"tournament": tournament, "event": event, "form": form}
    )


def _kept(event: EventFacts, choices: Choices, aim: Aim) -> dict[str, Any]:
    return {"event": event.id, "aim": aim._asdict(), "said": choices.to_json()}


def _preview(request: HttpRequest, tournament: Tournament, key: str, upload: Upload) -> HttpResponse:
    if posted(request, "discard"):
        discard_upload(upload)
        return redirect(request.path)
    result = result_of(tournament)
    event = result.event(key)
    choices, aim = Choices(**upload.choices["said"]), Aim(**upload.choices["aim"])
    file = read_for_event(result, event, bytes(upload.data), choices.read_options())
    plan = plan_file(result, event, file, aim, choices.answers)
    form = EventPreviewForm(posted(request), event.facts, file, plan, choices, aim)
    if form.is_valid():
        if (form.chosen(), form.aim()) != (choices, aim):
            save_choices(upload=upload, season=None, choices=_kept(event.facts, form.chosen(), form.aim()))
            messages.info(request, "The file has been read again with your answers. Nothing is imported yet.")
        elif posted(request, "import"):
            with refusal_as_message(request):
                mark, actor = request.POST.get("shown-plan", ""), actor_of(request)
                count = import_file(
                    tournament, key, file, aim=aim, answers=choices.answers, mark=mark, actor=actor
                )
                discard_upload(upload)
                messages.success(
                    request, f"Imported {counted(count, 'game')}." if count else "There was nothing new."
                )
                return redirect("event_scores", tournament.slug, key)
        return redirect(request.get_full_path())
    context = {
        "tournament": tournament,
        "event": event.facts,
        "upload": upload,
        "form": form,
        "file": file,
        "plan": plan,
        "faults": plan.faults[:_LISTED],
        "fault_count": len(plan.faults),
        "replaced": sum(each.replaces for each in plan.writes),
        "doubts": [each for each in plan.writes if each.doubt][:_LISTED],
        **_games(event.facts, plan),
    }
    return render(request, "tournaments/score_file_preview.html", context)


def _games(event: EventFacts, plan: FilePlan) -> dict[str, Any]:
    """What would be stored, a row to a bowler."""
    squads = {squad.key: squad.name for squad in event.squads} if len(event.squads) > 1 else {}
    numbers = sorted({each.game.number for each in plan.writes})
    rows = []
    for _, group in groupby(plan.writes, key=lambda each: each.row.key):
        own = list(group)
        texts, row = {each.game.number: box_text(each.record) for each in own}, own[0].row
        rows.append((row.name, squads.get(row.entry.squad, ""), [texts.get(at, "") for at in numbers]))
    return {"numbers": numbers, "rows": rows[:_LISTED], "row_count": len(rows)}
