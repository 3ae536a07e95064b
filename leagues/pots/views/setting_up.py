"""The usual pots, and the terms of one: as usual with `?pot=KEY`, or for one night with `&week=N` too."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from leagues.core.queries.books import money_of
from leagues.core.queries.pots import pot_currency, usual_pots
from leagues.core.queries.replays import season_result
from leagues.errors import Code, Refused
from leagues.models import Season
from leagues.pots.forms.terms import Bowling, PresetsForm, TermsForm
from leagues.pots.queries import has_stored_pots
from leagues.pots.rules.describing import describe_terms
from leagues.pots.rules.presets import presets_for
from leagues.pots.services import setting_up, sold_pots
from leagues.pots.services.hosts import Host
from leagues.pots.services.league_night import LeagueNight
from leagues.pots.views.authorising import season_run_by
from leagues.pots.views.pages import Pages, night_pages, season_context
from leagues.rules.money.amounts import Currency, currency_of
from leagues.rules.pots.checks import terms_faults
from leagues.rules.season.calendar import tonights_week
from leagues.rules.season.replay import SeasonResult
from leagues.rules.settings import Rules
from leagues.web.guards import actor_of
from leagues.web.submissions import explain, posted, refusal_as_message, refusal_on

_UNSOLD = "That pot has no entries on that night, so it follows the usual pots."


@never_cache
@login_required
def usual_pots_page(request: HttpRequest, slug: str) -> HttpResponse:
    season = season_run_by(request, slug)
    if "pot" not in request.GET:
        return _all_pots(request, season)
    if "week" in request.GET:
        return _pot_for_one_night(request, season)
    return _usual_pot(request, season, request.GET["pot"])


def _all_pots(request: HttpRequest, season: Season) -> HttpResponse:
    if posted(request, "stop"):
        with refusal_as_message(request):
            setting_up.stop_side_action(season=season, actor=actor_of(request))
            messages.success(request, "This season has no side action now.")
        return redirect(request.path)
    result, currency = season_result(season), _known_currency(season)
    rules = result.rulebook.last
    form = PresetsForm(posted(request), presets_for(rules), currency)
    if form.is_valid():
        with refusal_on(request, form):
            setting_up.add_pots(
                season=season, pots=form.pots, currency=form.currency, actor=actor_of(request)
            )
            messages.success(request, "Added. Tap a pot to change its fee, prizes or limits.")
            return redirect(request.path)
    pots = [
        (
            terms,
            describe_terms(terms, pot_currency(season)),
            next(terms_faults(terms, rules.games_per_night), None),
        )
        for terms in usual_pots(season)
        if season.pot_currency
    ]
    context = {
        **season_context(season),
        "page": "setup",
        "week": result.weeks[tonights_week(result)] if result.weeks and season.pot_currency else None,
        "pots": pots,
        "form": form,
        "can_stop": season.pot_currency and not has_stored_pots(season),
    }
    return render(request, "pots/setup.html", context)


def _usual_pot(request: HttpRequest, season: Season, key: str) -> HttpResponse:
    terms = next((each for each in usual_pots(season) if each.key == key and season.pot_currency), None)
    if terms is None:
        return gone(request, "That pot has been removed.")
    if posted(request, "remove"):
        with refusal_as_message(request):
            setting_up.remove_pot(season=season, key=key, actor=actor_of(request))
            messages.success(
                request, f"{terms.name} is removed. It stays on any night that has already sold it."
            )
        return redirect(request.path)
    result = season_result(season)
    form = TermsForm(posted(request), terms, pot_currency(season), _bowling(result, result.rulebook.last))
    if form.is_valid():
        with refusal_on(request, form):
            setting_up.change_pot(season=season, terms=form.terms, actor=actor_of(request))
            messages.success(
                request, f"{form.terms.name} is saved. A night that has sold it keeps the old fee and rules."
            )
            return redirect(request.path)
    context = season_context(season) | {"terms": terms, "form": form}
    return render(request, "pots/terms.html", context)


def _pot_for_one_night(request: HttpRequest, season: Season) -> HttpResponse:
    week = next(
        (number for number in season_result(season).weeks if str(number) == request.GET["week"]), None
    )
    if not (week and season.pot_currency):
        return gone(request, _UNSOLD)
    host = LeagueNight(season, week)
    bowling = _bowling(host.night.season, host.night.week.rules)
    return sold_pot_page(request, host, night_pages(season, week), bowling) or gone(request, _UNSOLD)


def sold_pot_page(request: HttpRequest, host: Host, pages: Pages, bowling: Bowling) -> HttpResponse | None:
    """None unless the pot that is asked for has entries."""
    key = request.GET["pot"]
    terms = next((pot.terms for pot in host.pots if pot.terms.key == key and pot.facts.entries), None)
    if terms is None:
        return None
    if posted(request, "remove"):
        with refusal_as_message(request):
            sold_pots.cancel_sold_pot(host, key=key, actor=actor_of(request))
            messages.success(request, f"{terms.name} is cancelled. Whoever has paid for it is due that back.")
        return redirect(pages.sell)
    form = TermsForm(posted(request), terms, host.currency, bowling)
    if form.is_valid():
        with refusal_on(request, form):
            sold_pots.change_sold_pot(host, terms=form.terms, actor=actor_of(request))
            messages.success(request, f"{form.terms.name} is saved, for {host.title} only.")
            return redirect(pages.sell)
    return pages.render(request, "pots/terms.html", {"terms": terms, "form": form, "only": host.title})


def _bowling(season: SeasonResult, rules: Rules) -> Bowling:
    divisions = [bowler.division for bowler in season.registrations.values()]
    return Bowling("night", rules.games_per_night, rules.has_handicaps, divisions)


def _known_currency(season: Season) -> Currency | None:
    if season.pot_currency:
        return pot_currency(season)
    return currency_of(money_of(season)) if season.currency else None


def gone(request: HttpRequest, why: str) -> HttpResponse:
    messages.error(request, explain(request, Refused(Code.GONE, why)))
    return redirect(request.path)
