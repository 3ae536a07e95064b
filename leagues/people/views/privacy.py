"""Who is shown to outsiders by a short name, and erasing someone."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from leagues.models import Season
from leagues.people.forms.privacy import EraseForm, changed_marks
from leagues.people.queries.contacts import found_by, people_of
from leagues.people.services.erasing import erase_player
from leagues.people.services.privacy import mark_private
from leagues.setup.queries.leagues import league_bowlers
from leagues.web.authorising import secretary_of_season
from leagues.web.guards import actor_of
from leagues.web.submissions import posted, refusal_as_message, refusal_on


@never_cache
@secretary_of_season
def season_privacy(request: HttpRequest, season: Season) -> HttpResponse:
    bowlers = list(season.registrations.select_related("player", "team").order_by("player__name", "pk"))
    if posted(request, "save") or posted(request, "juniors"):
        everyone = {each.player_id: {"is_junior": True} for each in bowlers}
        with refusal_as_message(request):
            marks = everyone if posted(request, "juniors") else changed_marks(request.POST, bowlers)
            mark_private(marks=marks, actor=actor_of(request))
            messages.success(request, "Saved.")
        return redirect(request.path)
    erase = EraseForm(posted(request, "erase"), bowlers=league_bowlers(season, ever=True))
    if erase.is_valid():
        with refusal_on(request, erase):
            name = erase_player(player=erase.cleaned_data["player"], actor=actor_of(request))
            messages.success(request, f"Their name and details are erased. They are now “{name}”.")
            return redirect(request.path)
    found = found_by(request.GET.get("q", ""), people_of(season))
    found.sort(key=lambda each: not (each.player.is_junior or each.player.asks_privacy))
    context = {"season": season, "bowlers": bowlers, "found": found, "erase": erase}
    return render(request, "people/privacy.html", context)
