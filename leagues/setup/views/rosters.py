"""A season's teams and bowlers, for its secretary."""

from collections import defaultdict

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from leagues.accounts.queries import exclusive_players
from leagues.core.queries.matches import used_matches
from leagues.errors import Code, Refused
from leagues.models import Registration, Season
from leagues.rules.points import points_number
from leagues.rules.settings import Rules
from leagues.setup.forms.pasting import PasteForm, Reading, Source
from leagues.setup.forms.rosters import (
    BowlerForm,
    DivisionsForm,
    IdentifyForm,
    NewBowlerForm,
    ReturningBowlersForm,
    TeamForm,
)
from leagues.setup.services import rosters, teams
from leagues.setup.services.access import restore_access, revoke_access
from leagues.setup.services.players import untie_account
from leagues.web.authorising import secretary_of_season, signed_in
from leagues.web.guards import actor_of
from leagues.web.submissions import posted, refusal_as_message, refusal_on


@secretary_of_season
@require_safe
def season_teams(request: HttpRequest, season: Season) -> HttpResponse:
    members = defaultdict(list)
    for registration in season.registrations.select_related("player"):
        members[registration.team_id].append(registration)
    context = {
        "season": season,
        "rosters": [(team, members[team.pk]) for team in season.teams.all()],
        "substitutes": sorted(members[None], key=lambda row: (not row.needs_confirming, row.player.name)),
        "team_size": Rules.from_dict(season.rules).team_size,
        "has_schedule": season.weeks.exists(),
    }
    return render(request, "setup/teams.html", context)


@secretary_of_season
def paste_rosters(request: HttpRequest, season: Season) -> HttpResponse:
    """Take pasted rosters, showing how they were read before anything is stored."""
    form = PasteForm(posted(request), season=season)
    context = {"season": season, "form": form, "has_schedule": season.weeks.exists()}
    if not form.is_valid():
        return render(request, "setup/paste.html", context)
    source = Source(form.cleaned_data["text"])
    context["reading"] = reading = Reading.from_page(source, season=season, data=request.POST)
    sheet = reading.sheet
    if not sheet.is_ready or reading.correction or posted(request, "edit"):
        return render(request, "setup/paste.html", context)
    context["has_standings"] = any(team.standing for team in sheet.teams)
    # An answer that changes the reading is shown before it is stored.
    is_as_shown = request.POST.get("shown", sheet.mark) == sheet.mark
    who = ReturningBowlersForm(
        posted(request, "add") if is_as_shown else None, season=season, teams=sheet.teams
    )
    if who.is_valid():
        with refusal_on(request, who):
            rosters.add_rosters(
                season=season,
                teams=sheet.teams,
                known=who.known(),
                asked_about=[bowler.name for bowler in who.names],
                actor=actor_of(request),
            )
            messages.success(request, "The teams and bowlers are added.")
            return redirect("season_teams", season.slug)
    return render(request, "setup/paste_preview.html", context | {"who": who})


@secretary_of_season
def edit_team(request: HttpRequest, season: Season, pk: int) -> HttpResponse:
    team = get_object_or_404(season.teams, pk=pk)
    form = TeamForm(posted(request), team=team)
    if form.is_valid():
        with refusal_on(request, form):
            teams.update_team(team=team, values=form.values(), actor=actor_of(request))
            return _back_to_teams(request, season, f"{form.cleaned_data['name']} is saved.")
    context = {
        "season": season,
        "team": team,
        "form": form,
        "roster": team.roster.select_related("player"),
        "team_size": Rules.from_dict(season.rules).team_size,
        "has_results": used_matches(season).filter(sides__team=team).exists(),
    }
    return render(request, "setup/team.html", context)


@secretary_of_season
def team_divisions(request: HttpRequest, season: Season) -> HttpResponse:
    form = DivisionsForm(posted(request), teams=list(season.teams.all()))
    if form.is_valid():
        with refusal_on(request, form):
            teams.set_divisions(season=season, divisions=form.divisions(), actor=actor_of(request))
            return _back_to_teams(request, season, "The divisions are saved.")
    return render(request, "setup/divisions.html", {"season": season, "form": form})


@secretary_of_season
@require_POST
def remove_team(request: HttpRequest, season: Season, pk: int) -> HttpResponse:
    team = get_object_or_404(season.teams, pk=pk)
    with refusal_as_message(request):
        deleted = teams.remove_team(team=team, actor=actor_of(request))
        messages.success(request, f"{team} is {'removed' if deleted else 'withdrawn'}.")
    return redirect("season_teams", season.slug)


@secretary_of_season
@require_POST
def reinstate_team(request: HttpRequest, season: Season, pk: int) -> HttpResponse:
    team = get_object_or_404(season.teams, pk=pk)
    with refusal_as_message(request):
        teams.reinstate_team(team=team, actor=actor_of(request))
        messages.success(request, f"{team} is back. Check its roster and the schedule.")
    return redirect("season_teams", season.slug)


@secretary_of_season
def add_bowler(request: HttpRequest, season: Season) -> HttpResponse:
    form = NewBowlerForm(posted(request), season=season, initial={"team": request.GET.get("team")})
    if form.is_valid():
        with refusal_on(request, form):
            player, name = form.cleaned_data["returning"], form.cleaned_data["name"]
            rosters.add_bowler(
                season=season,
                player=player,
                name=name,
                values=form.values(),
                is_someone_new=form.is_someone_new,
                actor=actor_of(request),
            )
            return _back_to_teams(request, season, f"{player or name} is added.")
    return render(request, "setup/add_bowler.html", {"season": season, "form": form})


@secretary_of_season
def edit_bowler(request: HttpRequest, season: Season, pk: int) -> HttpResponse:
    registration = _registration(season, pk)
    player, user = registration.player, signed_in(request)
    is_own = exclusive_players(user).filter(pk=player.pk).exists()
    stored = model_to_dict(registration) | {"name": player.name}
    stored |= {name: value or None for name, value in stored.items() if name.startswith("carried_high")}
    stored["carried_points"] = points_number(registration.carried_points) or None
    if not registration.carried_games:
        stored |= {"carried_pins": None, "carried_games": None}
    form = BowlerForm(posted(request, "save"), season=season, initial=stored)
    if not is_own:
        form.fields["name"].disabled = True
        form.fields["name"].help_text = "They also bowl in another league, so an administrator renames them."
    if form.is_valid():
        with refusal_on(request, form):
            name = form.cleaned_data["name"]
            rosters.update_bowler(
                registration=registration, name=name, values=form.values(), actor=actor_of(request)
            )
            return _back_to_teams(request, season, f"{name} is saved.")
    identify = None
    if registration.needs_confirming:
        identify = IdentifyForm(posted(request, "identify"), registration=registration)
        if identify.is_valid():
            with refusal_on(request, identify):
                known = identify.cleaned_data["player"]
                rosters.identify_substitute(registration=registration, player=known, actor=actor_of(request))
                return _back_to_teams(request, season, f"Their games now count for {known}.")
    context = {
        "season": season,
        "bowler": registration,
        "form": form,
        "identify": identify,
        "is_own": is_own,
        "is_shut_out": player.account and season.league.shut_out.contains(player.account),
    }
    return render(request, "setup/bowler.html", context)


@secretary_of_season
@require_POST
def move_bowler_up(request: HttpRequest, season: Season, pk: int) -> HttpResponse:
    registration = _registration(season, pk)
    with refusal_as_message(request):
        rosters.move_up(registration=registration, actor=actor_of(request))
    if registration.team_id:
        return redirect("edit_team", season.slug, registration.team_id)
    return redirect("season_teams", season.slug)


@secretary_of_season
@require_POST
def remove_bowler(request: HttpRequest, season: Season, pk: int) -> HttpResponse:
    registration = _registration(season, pk)
    with refusal_as_message(request):
        rosters.remove_bowler(registration=registration, actor=actor_of(request))
        return _back_to_teams(request, season, f"{registration} is removed from this season.")
    return redirect("edit_bowler", season.slug, pk)


@secretary_of_season
@require_POST
def bowler_account(request: HttpRequest, season: Season, pk: int) -> HttpResponse:
    """Revoke or restore a bowler's access to the league, or untie their account."""
    player, actor = _registration(season, pk).player, actor_of(request)
    with refusal_as_message(request):
        if not player.account:
            raise Refused(Code.GONE, f"{player} no longer has an account.")
        if posted(request, "untie"):
            untie_account(player=player, actor=actor)
            messages.success(request, f"{player.account} no longer signs in as {player}.")
        else:
            has_access = bool(posted(request, "restore"))
            change = restore_access if has_access else revoke_access
            change(league=season.league, account=player.account, actor=actor)
            messages.success(request, f"{player}’s access is {'restored' if has_access else 'revoked'}.")
    return redirect("edit_bowler", season.slug, pk)


def _registration(season: Season, pk: int) -> Registration:
    return get_object_or_404(season.registrations.select_related("player"), pk=pk)


def _back_to_teams(request: HttpRequest, season: Season, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect("season_teams", season.slug)
