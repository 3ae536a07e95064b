"""Changing a season's rules, with worked figures while they are typed."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from leagues.models import Season
from leagues.rules.names import one_line
from leagues.rules.settings import Rules
from leagues.setup.forms.rules import RulesForm
from leagues.setup.services.rule_changes import change_rules
from leagues.web.authorising import secretary_of_season
from leagues.web.guards import actor_of
from leagues.web.submissions import CORRECTED, refusal_on


@secretary_of_season
def season_rules(request: HttpRequest, season: Season) -> HttpResponse:
    divisions = season.registrations.order_by().values_list("division", flat=True).distinct()
    form = RulesForm(request.POST or None, rules=Rules.from_dict(season.rules), divisions=divisions)
    if form.is_valid():
        with refusal_on(request, form):
            change = change_rules(season_id=season.pk, settings=form.rules.to_dict(), actor=actor_of(request))
            messages.success(request, CORRECTED if change else "That changes nothing.")
            return redirect("standings", season.slug)
    return render(request, "setup/rules.html", {"season": season, "tab": "manage", "form": form})


@login_required
@require_safe
def rules_examples(request: HttpRequest) -> HttpResponse:
    """The worked figures for settings that are still being typed."""
    form = RulesForm(request.GET, rules=Rules(), divisions=map(one_line, request.GET.getlist("division")))
    if not form.is_valid():
        return HttpResponse(status=204)
    return render(request, "setup/rules_examples.html", {"examples": form.examples()})
