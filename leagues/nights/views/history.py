"""A season's history, reverting a line of it, and changing its rules."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from leagues.models import Season
from leagues.nights.services.reverting import can_revert, revert
from leagues.rules.settings import Rules
from leagues.setup.forms.rules import RulesForm
from leagues.setup.services.rule_changes import change_rules
from leagues.web.authorising import secretary_of_season
from leagues.web.confirming import confirm, wants_to_edit
from leagues.web.devices import actor_of
from leagues.web.submissions import refusal_as_message, refusal_on

_PAGE_SIZE = 40


@secretary_of_season
def season_changes(request: HttpRequest, season: Season) -> HttpResponse:
    changes = season.changes.select_related("sheet__match__week")
    page = Paginator(changes, _PAGE_SIZE).get_page(request.GET.get("page"))
    lines = [(change, change.summary.split("; "), can_revert(change)) for change in page]
    context = {"season": season, "tab": "manage", "page": page, "lines": lines}
    with timezone.override(season.league.time_zone):
        return render(request, "nights/history.html", context)


@require_POST
@secretary_of_season
def revert_change(request: HttpRequest, season: Season, pk: int) -> HttpResponse:
    change = get_object_or_404(season.changes, pk=pk)
    history = reverse("season_changes", args=[season.slug])
    with refusal_as_message(request):
        return confirm(
            request,
            season,
            title="Revert a change",
            write=lambda reason: revert(change=change, actor=actor_of(request), reason=reason),
            done_url=history,
        )
    return redirect(history)


@secretary_of_season
def season_rules(request: HttpRequest, season: Season) -> HttpResponse:
    form = RulesForm(request.POST or None, rules=Rules.from_dict(season.rules))
    if form.is_valid() and not wants_to_edit(request):
        with refusal_on(form):
            return confirm(
                request,
                season,
                title="Change the rules",
                write=lambda reason: change_rules(
                    season_id=season.pk, settings=form.rules.to_dict(), actor=actor_of(request), reason=reason
                ),
                done_url=reverse("standings", args=[season.slug]),
            )
    return render(request, "setup/rules.html", {"season": season, "tab": "manage", "form": form})
