"""A season's history, reverting a line of it, and changing its rules."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from leagues.errors import Refused
from leagues.forms.rules import RulesForm
from leagues.rules.settings import Rules
from leagues.services.corrections import can_revert, revert
from leagues.services.rule_changes import change_rules
from leagues.views.access import get_season
from leagues.views.confirming import confirm, wants_to_edit
from leagues.views.devices import actor_of

_PAGE_SIZE = 40


@login_required
def season_changes(request: HttpRequest, slug: str) -> HttpResponse:
    season = get_season(request, slug, manage=True)
    changes = season.changes.select_related("sheet__match__week")
    page = Paginator(changes, _PAGE_SIZE).get_page(request.GET.get("page"))
    lines = [(change, change.summary.split("; "), can_revert(change)) for change in page]
    context = {"season": season, "tab": "manage", "page": page, "lines": lines}
    with timezone.override(season.league.time_zone):
        return render(request, "corrections/history.html", context)


@require_POST
@login_required
def revert_change(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    season = get_season(request, slug, manage=True)
    change = get_object_or_404(season.changes, pk=pk)
    history = reverse("season_changes", args=[slug])
    try:
        return confirm(
            request,
            season,
            title="Revert a change",
            write=lambda reason: revert(change=change, actor=actor_of(request), reason=reason),
            done_url=history,
        )
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(history)


@login_required
def season_rules(request: HttpRequest, slug: str) -> HttpResponse:
    season = get_season(request, slug, manage=True)
    form = RulesForm(request.POST or None, rules=Rules.from_dict(season.rules))
    if form.is_valid() and not wants_to_edit(request):
        try:
            return confirm(
                request,
                season,
                title="Change the rules",
                write=lambda reason: change_rules(
                    season_id=season.pk, settings=form.rules.to_dict(), actor=actor_of(request), reason=reason
                ),
                done_url=reverse("standings", args=[slug]),
            )
        except Refused as refusal:
            form.add_error(None, str(refusal))
    return render(request, "corrections/rules.html", {"season": season, "tab": "manage", "form": form})
