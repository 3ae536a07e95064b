from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from leagues.models import Season
from leagues.pots.views.authorising import runner_of_pots


@runner_of_pots
def selling(request: HttpRequest, season: Season, week: int = 0) -> HttpResponse:
    return render(request, "pots/base.html", {"season": season})
