"""The secretary's page of team links, to print and to revoke."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from bowlingsite.front.declaring import served
from leagues.core.services import links
from leagues.models import Season
from leagues.web.addresses import link_url
from leagues.web.authorising import secretary_of_season
from leagues.web.guards import actor_of
from leagues.web.submissions import refusal_as_message


@secretary_of_season
@served(methods=["GET", "POST"], get_writes=True)
def team_links(request: HttpRequest, season: Season) -> HttpResponse:
    teams = [] if season.is_archived else list(season.teams.all())
    if request.method == "POST":
        for team in (each for each in teams if str(each.pk) == request.POST.get("revoke")):
            with refusal_as_message(request):
                links.revoke_team_link(team=team, actor=actor_of(request))
                messages.success(request, f"The old link of {team} no longer works. Give them the new one.")
        return redirect("team_links", season.slug)
    cards = [(team, link_url(request, link)) for team, link in links.team_links(teams).items()]
    return render(request, "captains/team_links.html", {"season": season, "tab": "manage", "cards": cards})
