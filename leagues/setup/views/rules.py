"""Changing a season's rules, with worked figures while they are typed."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from leagues.core.queries.replays import season_result
from leagues.models import Season
from leagues.rules.names import one_line
from leagues.rules.settings import Rules
from leagues.rules.wording.rule_changes import changed_settings
from leagues.setup.forms.rules import RuleChangeForm, RulesForm
from leagues.setup.services.rule_changes import change_rules, take_back_change
from leagues.web.authorising import secretary_of_season
from leagues.web.guards import actor_of
from leagues.web.submissions import CORRECTED, refusal_as_message, refusal_on


@secretary_of_season
def season_rules(request: HttpRequest, season: Season) -> HttpResponse:
    if (week := request.POST.get("undo", "")).isdecimal() and len(week) <= 2:
        with refusal_as_message(request):
            change = take_back_change(season_id=season.pk, week=int(week), actor=actor_of(request))
            messages.success(request, CORRECTED if change else "That changes nothing.")
        return redirect("season_rules", season.slug)
    result = season_result(season)
    form = RuleChangeForm(request.POST or None, season=result)
    if form.is_valid():
        with refusal_on(request, form):
            change = change_rules(
                season_id=season.pk,
                settings=form.settings,
                from_week=form.first_week,
                actor=actor_of(request),
            )
            messages.success(request, CORRECTED if change else "That changes nothing.")
            return redirect("standings", season.slug)
    changes = [(rules.since, changed_settings(rules)) for rules in result.rulebook.editions[1:]]
    context = {"season": season, "tab": "manage", "form": form, "changes": changes}
    return render(request, "setup/rules.html", context | {"since": result.rulebook.last.since})


@login_required
@require_safe
def rules_examples(request: HttpRequest) -> HttpResponse:
    """The worked figures for settings that are still being typed."""
    form = RulesForm(request.GET, rules=Rules(), divisions=map(one_line, request.GET.getlist("division")))
    if not form.is_valid():
        return HttpResponse(status=204)
    return render(request, "setup/rules_examples.html", {"examples": form.examples()})
