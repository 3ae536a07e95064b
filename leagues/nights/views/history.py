"""A competition's history, and reverting a line of it."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from leagues.core.queries.log import notes_of
from leagues.models import Competition, Season
from leagues.nights.services.reverting import can_revert, revert
from leagues.rules.wording.notes import in_sentences
from leagues.web.authorising import secretary_of_season
from leagues.web.guards import actor_of
from leagues.web.submissions import refusal_as_message

_PAGE_SIZE = 40


@never_cache  # Its notes have fees and prizes.
@secretary_of_season
def season_changes(request: HttpRequest, season: Season) -> HttpResponse:
    context = {"base": "standings/base.html", "season": season}
    return history_page(request, season, season.league.time_zone, context)


def history_page(
    request: HttpRequest, competition: Competition, time_zone: str, context: dict[str, object]
) -> HttpResponse:
    """`context` has the template to extend as `base`, and what that needs."""
    changes = competition.changes.select_related("sheet__match__week").defer("before", "after")
    page = Paginator(changes, _PAGE_SIZE).get_page(request.GET.get("page"))
    lines = [(change, in_sentences(change.action, notes_of(change)), can_revert(change)) for change in page]
    shown = {"competition": competition, "tab": "manage", "page": page, "lines": lines}
    with timezone.override(time_zone):
        return render(request, "nights/history.html", context | shown)


@require_POST
@secretary_of_season
def revert_change(request: HttpRequest, season: Season, pk: int) -> HttpResponse:
    revert_line(request, season, pk)
    return redirect("season_changes", season.slug)


def revert_line(request: HttpRequest, competition: Competition, pk: int) -> None:
    change = get_object_or_404(competition.changes, pk=pk)
    with refusal_as_message(request):
        revert(change=change, actor=actor_of(request))
        messages.success(request, "Done. The change is reverted.")
