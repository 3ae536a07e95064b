"""Where a match's bowlers stand, under its score sheet. The sheet asks for it apart, so no ball waits."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from leagues.core.queries.access import reads
from leagues.core.queries.pots import night_of_pots
from leagues.lanes.views.authorising import get_sheet
from leagues.models import Match
from leagues.pots.rules.prospects import match_prospects
from leagues.web.devices import device_of
from leagues.web.privacy import keep_private, privacy_for


@never_cache
@require_safe
def under_sheet(request: HttpRequest, key: str) -> HttpResponse:
    match = get_object_or_404(Match.objects.select_related("week__season__league"), sheet__key=key)
    season = match.week.season
    # It names bowlers on other lanes, so a link that only watches this sheet is not enough.
    is_reader = reads(request.user, device_of(request), season.league)
    if not (is_reader or get_sheet(request, key).sides):
        raise Http404
    keep_private(request, privacy_for(request, season.league_id))
    night = night_of_pots(season, match.week.number)
    context = {
        "season": season,
        "week": match.week,
        "is_reader": is_reader,
        "bowlers": match_prospects(night, match.pk),
    }
    return render(request, "pots/under_sheet.html", context)
