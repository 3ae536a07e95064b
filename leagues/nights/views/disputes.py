"""A disputed match's recap, with the form that settles it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from leagues.core.queries.replays import season_result
from leagues.nights.forms.decisions import SettleForm
from leagues.nights.queries import hand_ins
from leagues.nights.services.disputes import settle
from leagues.standings.views.recap_tables import recap_tables
from leagues.web.authorising import get_match
from leagues.web.guards import actor_of
from leagues.web.submissions import posted, refusal_on


@never_cache
@login_required
def settle_dispute(request: HttpRequest, pk: int) -> HttpResponse:
    match = get_match(request, pk, manage=True)
    season = match.week.season
    if season.is_archived and request.method != "POST":
        return redirect("match", pk)
    form = SettleForm(posted(request))
    if form.is_valid():
        with refusal_on(request, form):
            case = request.POST.get("case", "")
            mailed = settle(match_id=pk, case=case, **form.cleaned_data, actor=actor_of(request))
            names = " and ".join(contact.player.name for contact in mailed)
            mail = f"Mail is on its way to {names}." if mailed else "No mail was sent."
            messages.success(request, f"The dispute is settled, and the captains’ pages say so. {mail}")
            return redirect("week", season.slug, match.week.number)
    result = season_result(season)
    scored, week = result.matches[pk], result.week_of(pk)
    context = {
        "season": season,
        "tab": "schedule",
        "week": week,
        "result": scored,
        "tables": recap_tables(scored, explained=True, bonuses=week.bonuses),
        "hand_in": hand_ins([scored])[pk],
        "form": form,
    }
    return render(request, "nights/settle.html", context)
