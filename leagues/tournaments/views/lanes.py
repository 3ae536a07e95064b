"""Assign an event's lanes, a squad at a time, and open a stage's score sheet."""

import secrets
from collections import Counter
from collections.abc import Sequence

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from leagues.errors import Code, Refused
from leagues.models import Tournament
from leagues.rules.wording.phrases import entries_counted
from leagues.tournaments.forms.lanes import AssignForm, ByHandForm, StageSheetForm
from leagues.tournaments.queries.lanes import lanes_in_use
from leagues.tournaments.queries.results import result_of
from leagues.tournaments.rules.facts import EntryFacts, EventFacts, SquadFacts
from leagues.tournaments.rules.lanes import shares_a_time
from leagues.tournaments.rules.stage_sheets import first_game
from leagues.tournaments.services.lanes import assign_lanes, fill_squad, place_entries
from leagues.tournaments.services.scores import Box
from leagues.tournaments.services.stage_sheets import open_stage_sheet
from leagues.tournaments.views.authorising import director_of
from leagues.web.guards import actor_of
from leagues.web.submissions import posted, refusal_as_message, refusal_on

_PAGE_SIZE = 100
_NO_SQUAD = "~"


def chosen_squad(request: HttpRequest, event: EventFacts) -> SquadFacts | None:
    """The one asked for, or else the first that has anyone in it."""
    if asked := request.GET.get("squad"):
        found = event.squad(asked)
        if found is None and asked != _NO_SQUAD:
            raise Http404
        return found
    used = {entry.squad for entry in event.entries}
    return next((squad for squad in event.squads if squad.key in used or not used), None)


def without_lanes(event: EventFacts) -> Counter[str]:
    """How many entries need one, by their squad's key."""
    return Counter(each.squad for each in event.entries if not (each.lane or each.is_withdrawn))


@director_of
@require_http_methods(["GET", "HEAD", "POST"])
def lanes(request: HttpRequest, tournament: Tournament, key: str) -> HttpResponse:
    result = result_of(tournament)
    event = result.event(key)
    squad = chosen_squad(request, event.facts)
    own = [entry for entry in event.facts.entries if entry.squad == (squad.key if squad else "")]
    page = Paginator(own, _PAGE_SIZE).get_page(request.GET.get("page"))
    query = {"squad": squad.key if squad else _NO_SQUAD} | ({"page": page.number} if page.number > 1 else {})
    here = reverse("event_lanes", args=[tournament.slug, key], query=query)
    sent = posted(request, "by-hand")
    form = ByHandForm(
        sent, result.facts, event.facts, _sent_for(request, event.facts) if sent else list(page)
    )
    if form.is_valid():
        with refusal_on(request, form):
            _tell(request, place_entries(tournament, key, form.starts(), actor=actor_of(request)))
            return redirect(here)
    elif request.method == "POST" and not sent:
        with refusal_as_message(request):
            here = _assign(request, tournament, key, squad) or here
        return redirect(here)
    waiting = without_lanes(event.facts)
    context = {
        "tournament": tournament,
        "tab": "manage",
        "event": event.facts,
        "squad": squad,
        "squads": [(each, waiting[each.key]) for each in event.facts.squads],
        "squadless": waiting[""],
        "has_squadless": any(not entry.squad for entry in event.facts.entries),
        "waiting": waiting[squad.key if squad else ""],
        "is_shared": shares_a_time(result.facts, event.facts),
        "lanes": [
            (lane, [result.facts.name_of(entry.facts) for entry in lane.entries])
            for lane in (lanes_in_use(event, squad) if squad else ())
        ],
        "form": form,
        "page": page,
        "here": here,
        "seed": secrets.randbelow(10**9),
    }
    return render(request, "tournaments/lanes.html", context)


def _sent_for(request: HttpRequest, event: EventFacts) -> Sequence[EntryFacts]:
    """The entries that the page had, which may since have gone to other pages."""
    return [entry for entry in event.entries if f"lane-{entry.id}" in request.POST]


def _assign(request: HttpRequest, tournament: Tournament, key: str, squad: SquadFacts | None) -> str:
    """Returns where to go next, if that is elsewhere."""
    actor, form = actor_of(request), AssignForm(request.POST)
    if posted(request, "fill"):
        into = request.POST.get("into", "")
        _tell(request, fill_squad(tournament, key, into, actor=actor))
        return reverse("event_lanes", args=[tournament.slug, key], query={"squad": into})
    if not (squad and form.is_valid()):
        raise Refused(Code.INVALID, "Choose a squad, and a way to assign its lanes.")
    action = form.cleaned_data["action"]
    seed = form.cleaned_data["seed"] if action == "at-random" else None
    _tell(request, assign_lanes(tournament, key, squad.key, seed=seed, keep=action == "rest", actor=actor))
    return ""


def _tell(request: HttpRequest, moved: int) -> None:
    if moved:
        messages.success(request, f"Saved for {entries_counted(moved)}.")
    else:
        messages.info(request, "Everyone is there already, so nothing was changed.")


@director_of
@require_POST
def stage_sheet(request: HttpRequest, tournament: Tournament, key: str, number: int) -> HttpResponse:
    event = result_of(tournament).event(key).facts
    if not 1 <= number <= len(event.stages):
        raise Http404
    form = StageSheetForm(request.POST, event)
    with refusal_as_message(request):
        if not form.is_valid():
            raise Refused(Code.INVALID, "Choose who bowls on the sheet, from those who are due.")
        first = first_game(event.stages[number - 1], form.cleaned_data["round"] or 1)
        boxes = [Box(entry, first) for entry in form.cleaned_data["entry"]]
        return redirect("sheet", open_stage_sheet(tournament, key, number, boxes, actor_of(request)).key)
    return redirect("event_stage", tournament.slug, key, number)
