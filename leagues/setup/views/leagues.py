"""The list of leagues, a league's page and its settings."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.forms import model_to_dict
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from leagues.accounts.duties import DUTIES
from leagues.accounts.queries import open_invitations
from leagues.core.queries.access import manages, readable_leagues
from leagues.core.queries.current_season import current_seasons
from leagues.core.queries.site_settings import site_time_zone
from leagues.core.queries.tournament_lists import nearest_tournaments
from leagues.core.services import links
from leagues.models import Invitation, League, Link
from leagues.setup.forms.leagues import LeagueForm, NewLeagueForm
from leagues.setup.queries.leagues import newest_first, with_current_season
from leagues.setup.services import access, leagues
from leagues.web.addresses import link_url
from leagues.web.authorising import get_league, signed_in
from leagues.web.devices import device_of
from leagues.web.guards import actor_of
from leagues.web.submissions import posted, refusal_as_message, refusal_on


@require_safe
def league_list(request: HttpRequest) -> HttpResponse:
    rows = with_current_season(readable_leagues(request.user, device_of(request)))
    context = {
        "rows": rows,
        "is_new_site": not (rows or League.objects.exists()),
        "tournaments": nearest_tournaments(request.user, device_of(request)),
    }
    return render(request, "setup/league_list.html", context)


@require_safe
def league_page(request: HttpRequest, slug: str) -> HttpResponse:
    league = get_league(request, slug)
    current = current_seasons([league]).get(league.pk)
    seasons = sorted(newest_first(league.seasons.defer("rules")), key=lambda season: season.pk != current)
    context = {"league": league, "seasons": seasons, "is_secretary": manages(request.user, league)}
    return render(request, "setup/league.html", context)


def check_may_create(request: HttpRequest, doing: str = "create a league") -> None:
    user = signed_in(request)
    if not (user.is_staff or user.is_superuser):
        raise PermissionDenied(f"Only a secretary can {doing}. Ask the administrator for an invitation.")


@login_required
def league_create(request: HttpRequest) -> HttpResponse:
    check_may_create(request)
    form = NewLeagueForm(posted(request), initial={"time_zone": site_time_zone()})
    if form.is_valid():
        with refusal_on(request, form):
            league = leagues.create_league(**form.cleaned_data, actor=actor_of(request))
            return redirect("season_create", league.slug)
    return render(request, "setup/league_create.html", {"form": form})


@login_required
def league_settings(request: HttpRequest, slug: str) -> HttpResponse:
    league = get_league(request, slug, manage=True)
    form = LeagueForm(posted(request), initial=model_to_dict(league, list(LeagueForm.base_fields)))
    if form.is_valid():
        with refusal_on(request, form):
            leagues.update_league(league=league, **form.cleaned_data, actor=actor_of(request))
            messages.success(request, "The league’s settings are saved.")
            return redirect("league_settings", slug)
    link = league.links.filter(kind=Link.Kind.LEAGUE).order_by("pk").first()
    invitations = open_invitations(signed_in(request)).filter(league=league)
    context = {
        "league": league,
        "form": form,
        "url": link and link_url(request, link),
        "secretaries": league.secretaries.order_by("username"),
        "invitations": invitations.filter(role=Invitation.Role.SECRETARY),
        "duties": [
            (duty, holders, invitations.filter(role=duty.role))
            for duty in DUTIES.values()
            if (holders := duty.holders(league)) or duty.is_needed_in(league)
        ],
    }
    return render(request, "setup/league_settings.html", context)


@login_required
@require_POST
def league_link(request: HttpRequest, slug: str) -> HttpResponse:
    league = get_league(request, slug, manage=True)
    if posted(request, "revoke"):
        with refusal_as_message(request):
            links.revoke(kind=Link.Kind.LEAGUE, of=league, actor=actor_of(request))
            messages.success(request, "The link is revoked, and everyone who came in by it is shut out.")
    else:
        links.league_link(league)
    return redirect("league_settings", slug)


@login_required
@require_POST
def remove_secretary(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    league = get_league(request, slug, manage=True)
    account = get_object_or_404(league.secretaries, pk=pk)
    with refusal_as_message(request):
        access.remove_secretary(league=league, account=account, actor=actor_of(request))
        messages.success(request, f"{account} is no longer a secretary of {league}.")
    return redirect("league_settings", slug) if manages(request.user, league) else redirect("account")


@login_required
@require_POST
def remove_from_duty(request: HttpRequest, slug: str, role: str, pk: int) -> HttpResponse:
    league, duty = get_league(request, slug, manage=True), DUTIES.get(role)
    if not duty:
        raise Http404
    account = get_object_or_404(duty.holders(league), pk=pk)
    with refusal_as_message(request):
        access.remove_from_duty(duty=duty, league=league, account=account, actor=actor_of(request))
        messages.success(request, f"{account} no longer has the {duty.role.label} role in {league}.")
    return redirect("league_settings", slug)
