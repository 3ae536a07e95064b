"""The list of tournaments, and starting one."""

from itertools import groupby

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from leagues.core.queries.access import readable_tournaments
from leagues.core.queries.tournament_lists import coming_first
from leagues.models import Tournament
from leagues.rules.money.amounts import Currency
from leagues.rules.wording.phrases import entries_counted, listed
from leagues.setup.views.leagues import check_may_create
from leagues.tournaments.forms.pasted import PastedEntries
from leagues.tournaments.forms.starting import StartForm
from leagues.tournaments.queries.reach import reach_of
from leagues.tournaments.queries.results import currency_of, result_of
from leagues.tournaments.queries.set_up import usual_settings
from leagues.tournaments.rules.presets import PRESETS
from leagues.tournaments.services.starting import start_tournament
from leagues.web.authorising import signed_in
from leagues.web.devices import device_of
from leagues.web.guards import actor_of
from leagues.web.submissions import posted, refusal_on

_PAGE_SIZE = 40


@require_safe
def tournament_list(request: HttpRequest) -> HttpResponse:
    readable = readable_tournaments(request.user, device_of(request))
    page = Paginator(coming_first(readable), _PAGE_SIZE).get_page(request.GET.get("page"))
    by_time = groupby(page, lambda each: "Coming up" if each.is_coming else "Earlier")
    context = {"page": page, "groups": [(heading, list(own)) for heading, own in by_time]}
    return render(request, "tournaments/list.html", context)


@login_required
def tournament_create(request: HttpRequest) -> HttpResponse:
    check_may_create(request, "start a tournament")
    user = signed_in(request)
    usual = usual_settings(user)
    form = StartForm(posted(request), usual)
    reach = reach_of(user, device_of(request))
    pasted = PastedEntries(
        posted(request), request.FILES, events=form.chosen.events, reach=reach, required=False
    )
    is_read = pasted.is_valid() and pasted.is_answered and not pasted.has_unseen_warnings
    if form.is_valid() and is_read:
        with refusal_on(request, form):
            tournament = start_tournament(
                facts=form.facts,
                currency=Currency(form.cleaned_data["currency"]),
                time_zone=form.cleaned_data["time_zone"],
                paper=usual["paper"],
                entries=pasted.entries,
                actor=actor_of(request),
            )
            return _started(request, tournament)
    context = {
        "form": form,
        "pasted": pasted,
        "presets": PRESETS,
        "is_waiting": pasted.is_valid() and not is_read,
        "is_first": not (user.tournaments.exists() or user.leagues.exists()),
    }
    return render(request, "tournaments/start.html", context)


def _started(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    events = result_of(tournament).facts.events
    event = next((each for each in events if each.entries), None)
    if not event:
        messages.success(request, f"{tournament} is started. Check its fees and squads under Set-up.")
        return redirect("tournament_manage", tournament.slug)
    fee = currency_of(tournament).show(event.purse.fee.total)
    told = f"{event.name} has {entries_counted(len(event.entries))}, at {fee} a bowler"
    messages.success(request, f"{tournament} is started. {told}. You can change the fee under Set-up.")
    if empty := [each.name for each in events if not each.entries]:
        how = "paste the list again under Entries, with every event ticked"
        messages.info(request, f"To enter the same bowlers in {listed(empty)}, {how}.")
    return redirect("event_lane_cards", tournament.slug, event.key)
