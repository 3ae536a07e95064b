"""A tournament's pots, and with `?pot=KEY` the terms of one. `&sold` is for one that has entries."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from leagues.models import Tournament
from leagues.pots.forms.terms import Bowling, TermsForm
from leagues.pots.rules.describing import describe_terms
from leagues.pots.views.setting_up import gone, sold_pot_page
from leagues.rules.pots.facts import PotTerms
from leagues.tournaments.forms.pot_setup import TournamentPresetsForm
from leagues.tournaments.rules.facts import SERIES, TournamentFacts
from leagues.tournaments.rules.pot_groups import alike_pots, group_of
from leagues.tournaments.services import pot_setup
from leagues.tournaments.services.pot_host import TournamentHost
from leagues.tournaments.views.authorising import director_of
from leagues.tournaments.views.side_action import context_of, pages_of
from leagues.web.guards import actor_of
from leagues.web.submissions import posted, refusal_as_message, refusal_on


@director_of
def setting_up(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    host = TournamentHost(tournament)
    if "pot" not in request.GET:
        return _all_pots(request, host)
    if not (pot := host.on_offer().get(request.GET["pot"])):
        return gone(request, "That pot has been removed.")
    if "sold" not in request.GET and not (pot.entries and request.method == "GET"):
        return _unsold_pot(request, host, pot.terms)
    if "sold" not in request.GET:
        return redirect(f"{request.get_full_path()}&sold")
    own = TournamentHost(tournament, group_of(host.result.facts, pot.terms).key)
    page = sold_pot_page(request, own, pages_of(own), _bowling(host.result.facts, pot.terms))
    return page or gone(request, f"{pot.terms.name} has no entries now.")


def _all_pots(request: HttpRequest, host: TournamentHost) -> HttpResponse:
    form = TournamentPresetsForm(posted(request), host.result.facts, host.currency)
    if form.is_valid():
        with refusal_on(request, form):
            pot_setup.add_pots(
                tournament=host.competition,
                pots=form.pots,
                events=form.events,
                squad=form.squad,
                actor=actor_of(request),
            )
            messages.success(request, "Added. Tap a pot to change its fee, prizes, games or limits.")
            return redirect(request.path)
    pots = [
        (group, [(pot, describe_terms(pot.terms, host.currency)) for pot in own])
        for group, own in host.groups.values()
    ]
    context = context_of(host) | {"page": "setup", "pots": pots, "form": form}
    return render(request, "tournaments/pot_setup.html", context)


def _unsold_pot(request: HttpRequest, host: TournamentHost, terms: PotTerms) -> HttpResponse:
    tournament, facts = host.competition, host.result.facts
    in_all = request.POST.get("action", "").endswith("-all")
    if posted(request, "remove") or posted(request, "remove-all"):
        with refusal_as_message(request):
            pot_setup.remove_pot(
                tournament=tournament, key=terms.key, in_all_squads=in_all, actor=actor_of(request)
            )
            messages.success(request, f"{terms.name} is removed{', with the other squads’' * in_all}.")
        return redirect(request.path)
    form = TermsForm(posted(request), terms, host.currency, _bowling(facts, terms))
    if form.is_valid():
        with refusal_on(request, form):
            pot_setup.change_pot(
                tournament=tournament, terms=form.terms, in_all_squads=in_all, actor=actor_of(request)
            )
            messages.success(request, f"{form.terms.name} is saved{', with the other squads’' * in_all}.")
            return redirect(request.path)
    context = context_of(host) | {"terms": terms, "form": form, "alike": len(alike_pots(facts, terms))}
    return render(request, "pots/terms.html", context)


def _bowling(facts: TournamentFacts, terms: PotTerms) -> Bowling:
    group = group_of(facts, terms)
    divisions = [bowler.division for bowler in facts.bowlers.values()]
    divisions += [entry.division for event in group.events for entry in event.entries]
    return Bowling(SERIES, group.run_length, facts.rules.has_handicaps, divisions)
