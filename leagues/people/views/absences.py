"""The page for marking bowlers out, and the one that a substitute's mail leads to."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from leagues.core.queries.replays import season_result
from leagues.errors import Code, Refused
from leagues.models import Season
from leagues.people.forms.absences import MarkOutForm, PlaceForm, SubstituteForm
from leagues.people.queries.place_links import read_place_link
from leagues.people.queries.places import Offer, Rights, offers_to, places_of, rights_in
from leagues.people.services import absences
from leagues.web.authorising import get_season
from leagues.web.devices import device_of
from leagues.web.guards import actor_of
from leagues.web.privacy import keep_private, privacy_for
from leagues.web.submissions import refusal_as_message

_BY_BOWLERS = {"out": absences.mark_out, "back": absences.come_back}
_BY_SUBSTITUTES = {"accept": absences.accept, "give up": absences.back_out}


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def who_is_out(request: HttpRequest, slug: str) -> HttpResponse:
    season = get_season(request, slug)
    rights = rights_in(season, request.user, device_of(request))
    if not any(rights):
        raise PermissionDenied(
            "Open your own link or your team’s first, or sign in. The secretary has the links."
        )
    if request.method == "POST":
        with refusal_as_message(request):
            messages.success(request, _act(request, season, rights))
        return redirect("who_is_out", slug)
    places = places_of(season)
    bowlers = [each for each in places.season.registrations.values() if rights.speaks_for(each)]
    context = {
        "season": season,
        "tab": "schedule",
        "rights": rights,
        "form": MarkOutForm(places, sorted(bowlers, key=lambda each: each.position or 0), request.GET),
        "offers": offers_to(rights.players, season, places),
        "places": [
            (
                place,
                SubstituteForm(places, place) if rights.leads(place.bowler) and place.can_be_filled else None,
            )
            for place in places.coming()
            if rights.speaks_for(place.bowler)
        ],
    }
    return render(request, "people/who_is_out.html", context)


def _act(request: HttpRequest, season: Season, rights: Rights) -> str:
    form, action = PlaceForm(request.POST), request.POST.get("action", "")
    if not form.is_valid():
        faults = (f"{form[name].label}: {error}" for name, errors in form.errors.items() for error in errors)
        raise Refused(Code.INVALID, " ".join(faults))
    data = form.cleaned_data
    bowler = season_result(season).registrations[data["bowler"]]
    place: dict[str, Any] = {
        "season": season,
        "player": bowler.player,
        "date": data["date"],
        "actor": actor_of(request),
    }
    if action in _BY_BOWLERS and rights.speaks_for(bowler):
        return _BY_BOWLERS[action](**place)
    if action in _BY_SUBSTITUTES and data["substitute"] in rights.players:
        return _BY_SUBSTITUTES[action](**place, substitute=data["substitute"])
    if action == "name" and rights.leads(bowler):
        return absences.name_substitute(**place, substitute=form.named, shown=data["shown"])
    raise PermissionDenied("You cannot do that for this bowler.")


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def open_place(request: HttpRequest, secret: str) -> HttpResponse:
    """Opening it accepts nothing, as mail programs open links by themselves."""
    if not (link := read_place_link(secret)):
        raise Http404
    season = link.season
    keep_private(request, privacy_for(request, season.league_id))  # This link lets nobody into the league.
    if act := _BY_SUBSTITUTES.get(request.POST.get("action", "")):
        with refusal_as_message(request):
            told = act(
                season=season,
                player=link.bowler,
                date=link.date,
                substitute=link.substitute,
                actor=actor_of(request),
            )
            messages.success(request, told)
        return redirect(request.path)
    places = places_of(season)
    absence = places.find(link.bowler, link.date)
    place = absence and places.place_of(absence)
    context = {
        "season": season,
        "date": link.date,
        "substitute": places.season.registrations.get(link.substitute),
        "offer": Offer(place, link.substitute) if place and place.is_needed and place.can_change else None,
        "why_not": place and places.why_not(place, link.substitute),
    }
    return render(request, "people/open_place.html", context)
