"""The director's hub, a tournament's settings and its history."""

import re

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from leagues.accounts.queries import open_invitations
from leagues.accounts.views.people import invitation_page
from leagues.core.queries.access import directs
from leagues.core.services import links
from leagues.models import Invitation, Link, Tournament
from leagues.nights.views.history import history_page, revert_line
from leagues.tournaments.forms.events import NewEventForm
from leagues.tournaments.forms.settings import AllEventsForm, DetailsForm, DirectorForm, HandicapForm
from leagues.tournaments.queries.results import currency_of, result_of
from leagues.tournaments.queries.set_up import can_be_deleted
from leagues.tournaments.rules.funds import prize_funds
from leagues.tournaments.rules.set_up_wording import (
    describe_all_events,
    describe_event,
    describe_fee,
    describe_stage,
)
from leagues.tournaments.services import settings
from leagues.tournaments.services.events import add_event
from leagues.tournaments.views.authorising import director_of
from leagues.tournaments.views.next_steps import next_step
from leagues.web.addresses import link_url
from leagues.web.authorising import signed_in
from leagues.web.guards import actor_of
from leagues.web.submissions import posted, refusal_as_message, refusal_on


@director_of
def manage(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = NewEventForm(posted(request))
    if form.is_valid():
        with refusal_on(request, form):
            key = add_event(tournament=tournament, **form.cleaned_data, actor=actor_of(request))
            messages.success(request, "The event is added. Check its games, fee and squads.")
            return redirect("event_setup", tournament.slug, key)
    result, currency = result_of(tournament), currency_of(tournament)
    step, all_events = next_step(result), result.facts.all_events
    context = {
        "tournament": tournament,
        "tab": "manage",
        "form": form,
        "step": step,
        "step_url": step.route and reverse(step.route, args=[tournament.slug, *step.arguments]),
        "bowlers": len(result.facts.bowlers),
        "lacks_prizes": any(fund.lacks_list for fund in prize_funds(result).values()),
        "events": [
            {
                "facts": event,
                "format": describe_event(event),
                "fee": describe_fee(event.purse, currency),
                "stages": [(stage, describe_stage(stage)) for stage in event.stages],
            }
            for event in result.facts.events
        ],
        "all_events": all_events and describe_all_events(result.facts, all_events),
    }
    return render(request, "tournaments/manage.html", context)


@director_of
def tournament_settings(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        with refusal_as_message(request):
            if response := _press_button(request, tournament):
                return response
    facts, actor = result_of(tournament).facts, actor_of(request)
    divisions = [bowler.division for bowler in facts.bowlers.values()]
    details = DetailsForm(posted(request, "details"), tournament)
    handicap = HandicapForm(posted(request, "handicap"), rules=facts.rules, divisions=divisions)
    all_events = AllEventsForm(posted(request, "all-events"), facts, currency_of(tournament))
    director = DirectorForm(posted(request, "director"))
    if details.is_valid():
        with refusal_on(request, details):
            settings.update_tournament(tournament=tournament, values=details.cleaned_data, actor=actor)
            return _done(request, tournament, "The settings are saved.")
    if handicap.is_valid():
        with refusal_on(request, handicap):
            settings.set_handicap(tournament=tournament, rules=handicap.rules, actor=actor)
            return _done(request, tournament, "The handicap is saved.")
    if all_events.is_valid():
        with refusal_on(request, all_events):
            settings.set_all_events(
                tournament=tournament, **all_events.values, price=all_events.price, actor=actor
            )
            return _done(request, tournament, "All-events is saved.")
    if director.is_valid():
        with refusal_on(request, director):
            account = director.cleaned_data["username"]
            settings.add_director(tournament=tournament, account=account, actor=actor)
            return _done(request, tournament, f"{account} is a director.")
    link = tournament.links.filter(kind=Link.Kind.TOURNAMENT).order_by("pk").first()
    context = {
        "tournament": tournament,
        "tab": "manage",
        "details": details,
        "handicap": handicap,
        "all_events": all_events if facts.all_events or len(all_events.choices) > 1 else None,
        "director": director,
        "has_errors": any(form.errors for form in (details, handicap, all_events, director)),
        "directors": tournament.directors.order_by("username"),
        "invitations": open_invitations(signed_in(request)).filter(tournament=tournament),
        "url": link and link_url(request, link),
        "can_be_deleted": can_be_deleted(tournament),
    }
    return render(request, "tournaments/settings.html", context)


def _press_button(request: HttpRequest, tournament: Tournament) -> HttpResponse | None:
    """Those of the settings page that have nothing to type."""
    actor = actor_of(request)
    match action := request.POST.get("action"):
        case "invite":
            return invitation_page(request, Invitation.Role.DIRECTOR, tournament=tournament)
        case "remove":
            account: User = get_object_or_404(tournament.directors, pk=_posted_id(request, "id"))
            settings.remove_director(tournament=tournament, account=account, actor=actor)
            response = _done(request, tournament, f"{account} is no longer a director.")
            return response if directs(request.user, tournament) else redirect("account")
        case "link":
            links.tournament_link(tournament)
            return _done(request, tournament, "The private link is ready, further down this page.")
        case "revoke":
            links.revoke(kind=Link.Kind.TOURNAMENT, of=tournament, actor=actor)
            return _done(
                request, tournament, "The link is revoked, and everyone who came in by it is shut out."
            )
        case "archive" | "unarchive":
            settings.set_archived(tournament=tournament, archived=action == "archive", actor=actor)
            messages.success(request, f"{tournament} is {action}d.")
            return redirect("tournament_manage", tournament.slug)
        case "delete":
            settings.delete_tournament(tournament=tournament, actor=actor)
            messages.success(request, f"{tournament} is deleted.")
            return redirect("tournament_list")
    return None


@director_of
def history(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if "change" in request.POST:
        revert_line(request, tournament, _posted_id(request, "change"))
        return redirect("tournament_changes", tournament.slug)
    context = {"base": "tournaments/history_base.html", "tournament": tournament}
    return history_page(request, tournament, tournament.time_zone, context)


def _posted_id(request: HttpRequest, name: str) -> int:
    if not re.fullmatch(r"[0-9]{1,18}", text := request.POST.get(name, "")):
        raise Http404
    return int(text)


def _done(request: HttpRequest, tournament: Tournament, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect("tournament_settings", tournament.slug)
