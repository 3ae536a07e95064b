"""A match's extra scores and pacers."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from leagues.core.queries.replays import season_result
from leagues.nights.forms.extras import ExtraForm, NewExtraForm
from leagues.nights.services.extras import set_extras
from leagues.web.authorising import get_match
from leagues.web.guards import actor_of
from leagues.web.submissions import posted, refusal_on


@login_required
def match_extras(request: HttpRequest, pk: int) -> HttpResponse:
    season = get_match(request, pk, manage=True).week.season
    if season.is_archived and request.method != "POST":
        return redirect("match", pk)
    result = season_result(season)
    match = result.matches[pk]
    stored = [
        ExtraForm(posted(request, f"extra{row.player}"), match, side.facts.id, row)
        for side in match.sides
        for row in side.extra_rows
    ]
    adding = NewExtraForm(posted(request, "add"), result, match)
    forms: list[ExtraForm | NewExtraForm] = [*stored, adding]
    for form in forms:
        if form.is_valid():
            with refusal_on(request, form):
                set_extras(match_id=pk, **form.values(), actor=actor_of(request))
                messages.success(request, "Saved.")
                return redirect("match_extras", pk)
    if request.method == "POST" and not any(form.is_bound for form in forms):
        messages.error(
            request, "Nothing was saved: those extra scores have been removed since you opened the page."
        )
    context = {"season": season, "tab": "schedule", "week": result.week_of(pk), "result": match}
    return render(request, "nights/extras.html", context | {"stored": stored, "adding": adding})
