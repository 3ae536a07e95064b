"""Starting a season, the secretary's hub for it, and ending it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from leagues.core.queries.replays import season_result
from leagues.models import Season
from leagues.rules.playoffs.draw import ties
from leagues.rules.season.calendar import postponed_matches
from leagues.setup.forms.leagues import NextSeasonForm, SeasonNameForm, SeasonSettingsForm, following_name
from leagues.setup.forms.rules import RulesForm
from leagues.setup.queries.leagues import newest_first
from leagues.setup.queries.next_steps import next_step
from leagues.setup.queries.schedule import last_fixed_week, last_sold_week, unscheduled_teams
from leagues.setup.rules.presets import PRESETS
from leagues.setup.services import seasons
from leagues.web.authorising import get_league, secretary_of_season
from leagues.web.guards import actor_of
from leagues.web.submissions import posted, refusal_as_message, refusal_on


@login_required
def season_create(request: HttpRequest, slug: str) -> HttpResponse:
    league = get_league(request, slug, manage=True)
    preset = PRESETS.get(request.GET.get("preset", ""))
    is_moving = bool(request.GET.get("moving"))
    if not preset:
        latest = newest_first(league.seasons.all()).first()
        choosing = {"league": league, "presets": PRESETS, "latest": latest, "is_moving": is_moving}
        return render(request, "setup/presets.html", choosing)
    naming, form = SeasonNameForm(posted(request)), RulesForm(posted(request), rules=preset.rules)
    if naming.is_valid() and form.is_valid():
        with refusal_on(request, naming):
            name = naming.cleaned_data["name"]
            season = seasons.create_season(
                league=league, name=name, rules=form.rules, actor=actor_of(request)
            )
            return redirect("move_sheet" if is_moving else "paste_rosters", season.slug)
    context = {"league": league, "preset": preset, "naming": naming, "form": form, "is_moving": is_moving}
    return render(request, "setup/season_create.html", context)


@secretary_of_season
@require_safe
def season_manage(request: HttpRequest, season: Season) -> HttpResponse:
    step = next_step(season)
    result, week = step.result, step.week
    earlier = [each for each in result.weeks.values() if not week or each.number < week.number]
    context = {
        "season": season,
        "result": result,
        "week": week,
        "step": step,
        "unclosed": [each for each in earlier if not each.facts.closed],
        "make_ups": [(each, match) for each in earlier for match in each.matches if not match.is_over],
        "unconfirmed": season.registrations.filter(needs_confirming=True).select_related("player"),
        "ties": ties(result),
        "unscheduled": unscheduled_teams(result),
    }
    return render(request, "setup/season_manage.html", context)


@secretary_of_season
def season_settings(request: HttpRequest, season: Season) -> HttpResponse:
    form = SeasonSettingsForm(posted(request), initial={"name": season.name, "start_time": season.start_time})
    if form.is_valid():
        with refusal_on(request, form):
            seasons.update_season(season=season, **form.cleaned_data, actor=actor_of(request))
            return redirect("season_manage", season.slug)
    context = {
        "season": season,
        "form": form,
        "has_begun": bool(last_fixed_week(season) or last_sold_week(season)) or season.ledger.exists(),
        "postponed": postponed_matches(season_result(season)),
    }
    return render(request, "setup/season_settings.html", context)


@secretary_of_season
def next_season(request: HttpRequest, season: Season) -> HttpResponse:
    form = NextSeasonForm(posted(request), initial={"name": following_name(season.name)})
    if form.is_valid():
        with refusal_on(request, form):
            new = seasons.start_next_season(season=season, **form.cleaned_data, actor=actor_of(request))
            messages.success(request, f"{new.name} is ready. Check its teams, then make its schedule.")
            return redirect("sign_ups" if posted(request, "sign-up") else "season_teams", new.slug)
    result = season_result(season)
    context = {
        "season": season,
        "form": form,
        "unfinished": sum(bool(week.outstanding) for week in result.weeks.values()),
        "postponed": postponed_matches(result),
        "withdrawn": [team.name for team in result.teams.values() if team.withdrawn_week],
    }
    return render(request, "setup/next_season.html", context)


@secretary_of_season
@require_POST
def archive_season(request: HttpRequest, season: Season) -> HttpResponse:
    with refusal_as_message(request):
        seasons.set_archived(
            season=season, archived=not posted(request, "unarchive"), actor=actor_of(request)
        )
    return redirect("finish_season" if posted(request, "finish") else "season_manage", season.slug)


@secretary_of_season
@require_POST
def delete_season(request: HttpRequest, season: Season) -> HttpResponse:
    with refusal_as_message(request):
        seasons.delete_season(season=season, actor=actor_of(request))
        messages.success(request, f"{season.name} is deleted.")
        return redirect("league", season.league.slug)
    return redirect("season_settings", season.slug)
