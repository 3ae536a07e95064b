"""One event's set-up. A squad or a stage has a page of its own, chosen by the address's query."""

from collections.abc import Mapping

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from leagues.models import Tournament
from leagues.tournaments.forms.events import EventForm, SquadForm, StageForm
from leagues.tournaments.queries.results import currency_of, result_of
from leagues.tournaments.rules.facts import STAGE_KINDS, EventFacts, SquadFacts, StageFacts
from leagues.tournaments.rules.presets import next_squad, next_stage
from leagues.tournaments.rules.set_up_wording import describe_squad, describe_stage
from leagues.tournaments.services import events
from leagues.tournaments.views.authorising import director_of
from leagues.web.guards import actor_of
from leagues.web.submissions import posted, refusal_as_message, refusal_on


@director_of
def event_setup(request: HttpRequest, tournament: Tournament, key: str) -> HttpResponse:
    event = result_of(tournament).event(key).facts
    squads = {str(each.id): each for each in event.squads} | {"new": next_squad(event)}
    stages = {str(each.id): each for each in event.stages}
    stages |= {kind: next_stage(event, kind) for kind in STAGE_KINDS}
    if squad := squads.get(request.GET.get("squad", "")):
        return _squad(request, tournament, event, squad)
    if stage := stages.get(request.GET.get("stage", "")):
        return _stage(request, tournament, event, stage)
    if "squad" in request.GET or "stage" in request.GET:
        raise Http404
    return _event(request, tournament, event)


def _event(request: HttpRequest, tournament: Tournament, event: EventFacts) -> HttpResponse:
    form = EventForm(posted(request, "save"), event, currency_of(tournament))
    if form.is_valid():
        with refusal_on(request, form):
            events.update_event(
                tournament=tournament,
                event=event,
                values=form.values,
                price=form.price,
                actor=actor_of(request),
            )
            return _done(request, tournament, event, "The event is saved.")
    for action, service, outcome in (
        ("remove", events.remove_event, "removed"),
        ("earlier", events.move_event_up, "moved up"),
    ):
        if posted(request, action):
            with refusal_as_message(request):
                service(tournament=tournament, event=event, actor=actor_of(request))
                messages.success(request, f"{event.name} is {outcome}.")
                return redirect("tournament_manage", tournament.slug)
    context = {
        "form": form,
        "squads": [(each, describe_squad(each, tournament.date)) for each in event.squads],
        "stages": [(each, describe_stage(each)) for each in event.stages],
        "kinds": STAGE_KINDS,
        "is_first": next(iter(result_of(tournament).events)) == event.key,
    }
    return _page(request, tournament, event, "tournaments/event_setup.html", context)


def _squad(
    request: HttpRequest, tournament: Tournament, event: EventFacts, squad: SquadFacts
) -> HttpResponse:
    form, actor = SquadForm(posted(request, "save"), squad), actor_of(request)
    if form.is_valid():
        with refusal_on(request, form):
            typed = squad._replace(**form.cleaned_data)
            events.save_squad(tournament=tournament, event=event, squad=typed, actor=actor)
            return _done(request, tournament, event, "The squad is saved.")
    if posted(request, "remove"):
        with refusal_as_message(request):
            events.remove_squad(tournament=tournament, event=event, squad=squad, actor=actor)
            return _done(request, tournament, event, f"{squad.name} is removed.")
    context = {"form": form, "part": squad, "what": "squad", "title": squad.name if squad.id else "New squad"}
    return _page(request, tournament, event, "tournaments/event_part.html", context)


def _stage(
    request: HttpRequest, tournament: Tournament, event: EventFacts, stage: StageFacts
) -> HttpResponse:
    form, actor = StageForm(posted(request, "save"), stage), actor_of(request)
    if form.is_valid():
        with refusal_on(request, form):
            events.save_stage(
                tournament=tournament, event=event, stage=stage, values=form.cleaned_data, actor=actor
            )
            return _done(request, tournament, event, "The stage is saved.")
    if posted(request, "remove"):
        with refusal_as_message(request):
            events.remove_stage(tournament=tournament, event=event, stage=stage, actor=actor)
            return _done(request, tournament, event, f"{stage.title} is removed.")
    context = {"form": form, "part": stage, "what": "stage", "title": stage.title}
    return _page(request, tournament, event, "tournaments/event_part.html", context)


def _done(request: HttpRequest, tournament: Tournament, event: EventFacts, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect("event_setup", tournament.slug, event.key)


def _page(
    request: HttpRequest,
    tournament: Tournament,
    event: EventFacts,
    template: str,
    context: Mapping[str, object],
) -> HttpResponse:
    return render(request, template, {"tournament": tournament, "event": event, "tab": "manage", **context})
