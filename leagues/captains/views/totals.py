"""A captain's page for one match, and the entries that come from it."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse

from bowlingsite.front.declaring import served
from leagues.captains.forms import TotalsEntryForm
from leagues.captains.queries import Captain, lock_on
from leagues.captains.views.authorising import captain_as_actor, get_captain
from leagues.captains.views.display import display_totals
from leagues.core.services.lineups import ensure_lineups, sides_without_lineups
from leagues.core.services.links import captains_scoring_link, scoring_link
from leagues.core.services.previews import Unconfirmed
from leagues.errors import Code, Refused
from leagues.lanes.queries.averages import averages_for
from leagues.lanes.queries.revisions import sheet_revision
from leagues.lanes.views.pages import lacks_lineups
from leagues.models import Match, Week
from leagues.models.tokens import new_revision
from leagues.rules.wording.lineups import average_label
from leagues.web.devices import admit
from leagues.web.guards import note_the_log
from leagues.web.submissions import explain, is_scripted, refusal_as_message


@served("sheets", get_writes=lacks_lineups)
def page(request: HttpRequest, key: str, team: int) -> HttpResponse:
    captain = get_captain(request, key, team)
    match = Match.objects.select_related("week__season").get(sheet=captain.ref.id)
    if sides_without_lineups(match) and not lock_on(captain):
        with refusal_as_message(request):
            ensure_lineups(match)
    note_the_log(request)
    totals = display_totals(captain)
    averages = {} if totals.lock else averages_for(match)
    everyone = [each._replace(average=average_label(averages.get(each.id))) for each in totals.bowlers]
    playing = {each.side.team.id: each.side for each in totals.teams}
    entries_url = reverse("totals_enter", args=[key, team])
    context = {
        "key": key,
        "team": captain.team,
        "totals": totals._replace(bowlers=everyone),
        "rosters": [(side, [each for each in everyone if each.team == pk]) for pk, side in playing.items()],
        "others": [each for each in everyone if each.team and each.team not in playing],
        "poll_url": reverse("totals_live", args=[key, team]),
        "entries_url": entries_url,
        "dead_queues": [entries_url] if totals.lock else [],
        "token": new_revision(),
    }
    return render(request, "captains/totals.html", context)


@served("sheets", watches="sheet")
def live(request: HttpRequest, key: str, team: int) -> HttpResponse:
    captain = get_captain(request, key, team)
    revision, _ = sheet_revision(key)
    return HttpResponse(status=204) if revision == request.GET.get("seen") else HttpResponse(_html(captain))


@served("sheets", methods=["POST"])
def enter(request: HttpRequest, key: str, team: int) -> HttpResponse:
    captain, form = get_captain(request, key, team), TotalsEntryForm(request.POST)
    return answer_entry(
        request,
        form,
        write=lambda: form.write(captain, captain_as_actor(request, captain)),
        draw=lambda message, question: _html(captain, message, question),
        page_url=reverse("totals", args=[key, team]),
    )


def answer_entry(
    request: HttpRequest,
    form: TotalsEntryForm,
    *,
    write: Callable[[], None],
    draw: Callable[[str, str], str],
    page_url: str,
) -> HttpResponse:
    """Take an entry: 200 when it is stored, now or before; 409 when it needs a yes; 422 when refused."""
    if form.has_error("id") or form.has_error("key"):
        return HttpResponseBadRequest("An entry needs an id and a key.")
    message, question = " ".join(str(error) for errors in form.errors.values() for error in errors), ""
    try:
        if form.is_valid():
            write()
    except Unconfirmed as asked:
        if not is_scripted(request):
            raise
        message, question = " ".join(asked.preview.doubts), asked.preview.mark
    except Refused as refusal:
        message = "" if refusal.code == Code.REPEAT and is_scripted(request) else explain(request, refusal)
    if not is_scripted(request):
        if message:
            messages.error(request, message)
        return redirect(page_url)
    return HttpResponse(
        draw(message, question),
        status=409 if question else 422 if message else 200,
        headers={"Entry-Id": form.cleaned_data["id"]},
    )


@served("sheets", get_writes=True)
def ball_by_ball(request: HttpRequest, key: str, team: int) -> HttpResponse:
    """Lead to the score sheet, with the team's scoring link if this match is the captain's to change."""
    captain = get_captain(request, key, team)
    response = redirect("sheet", key)
    if not lock_on(captain):
        side = get_object_or_404(captain.team.sides, sheet__key=key)
        is_make_up = Week.objects.filter(pk=captain.ref.week_id or 0, is_closed=True).exists()
        with refusal_as_message(request):
            admit(request, response, scoring_link(side) if is_make_up else captains_scoring_link(side))
    return response


def _html(captain: Captain, message: str = "", question: str = "") -> str:
    context = {"totals": display_totals(captain), "message": message, "question": question}
    return render_to_string("captains/match.html", context)
