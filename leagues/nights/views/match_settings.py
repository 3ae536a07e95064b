"""Everything about one match but its scores: date, forfeits, overrides, closing and scoring links."""

from collections.abc import Mapping

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from bowlingsite.front.declaring import served
from leagues.core.queries.replays import season_result
from leagues.core.services.links import revoke, scoring_link
from leagues.models import Link, Match
from leagues.nights.forms.decisions import DateForm, ForfeitForm, HandicapForm, PointsForm
from leagues.nights.services import closing
from leagues.standings.views.recap_tables import recap_tables
from leagues.web.addresses import link_url
from leagues.web.authorising import get_match
from leagues.web.guards import actor_of
from leagues.web.submissions import CORRECTED, refusal_as_message, refusal_on

_Form = DateForm | ForfeitForm | HandicapForm | PointsForm
_FORMS: Mapping[str, type[_Form]] = {
    "date": DateForm,
    "forfeit": ForfeitForm,
    "handicap": HandicapForm,
    "points": PointsForm,
}


@login_required
@served(methods=["GET", "HEAD", "POST"], get_writes=True)
def match_settings(request: HttpRequest, pk: int) -> HttpResponse:
    match = get_match(request, pk, manage=True)
    season = match.week.season
    if season.is_archived and request.method != "POST":
        return redirect("match", pk)
    result = season_result(season)
    scored, asked = result.matches[pk], request.POST.get("change", "")
    forms = {name: form(request.POST if name == asked else None, scored) for name, form in _FORMS.items()}
    if asked in forms and forms[asked].is_valid():
        with refusal_on(request, forms[asked]):
            return _change(request, match, forms[asked])
    has_links = not (match.is_closed or season.is_archived)
    context = {
        "season": season,
        "tab": "schedule",
        "week": result.week_of(pk),
        "result": scored,
        "forms": forms,
        "overrides": [note for table in recap_tables(scored, explained=False) for note in table.overrides],
        "links": [
            (side, link_url(request, scoring_link(side)))
            for side in match.sides.select_related("team")
            if has_links
        ],
    }
    return render(request, "nights/match_settings.html", context)


def _change(request: HttpRequest, match: Match, form: _Form) -> HttpResponse:
    change = form.write(actor_of(request))
    if change and change.reason:
        messages.success(request, CORRECTED)
        return redirect("match", match.pk)
    messages.success(request, f"{change.summary}." if change else "That changes nothing.")
    return _to_week(match)


@require_POST
@login_required
def close_match(request: HttpRequest, pk: int) -> HttpResponse:
    match = get_match(request, pk, manage=True)
    actor = actor_of(request)
    with refusal_as_message(request):
        if "reopen" in request.POST:
            closing.reopen_match(match_id=pk, actor=actor)
            messages.success(request, "The match is open again.")
        else:
            closing.close_match(match_id=pk, actor=actor, even_unfinished="anyway" in request.POST)
            messages.success(request, "The match is closed.")
        return _to_week(match)
    return redirect("match_settings", pk)


@require_POST
@login_required
def revoke_side_link(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    side = get_object_or_404(get_match(request, pk, manage=True).sides, number=number)
    with refusal_as_message(request):
        revoke(kind=Link.Kind.SCORE, of=side, actor=actor_of(request))
        messages.success(request, f"The old link for {side} no longer works. Here is a new one.")
    return redirect("match_settings", pk)


def _to_week(match: Match) -> HttpResponse:
    return redirect("week", match.week.season.slug, match.week.number)
