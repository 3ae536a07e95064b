from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from leagues.tournaments.views.authorising import get_tournament


def page(request: HttpRequest, slug: str = "", **others: object) -> HttpResponse:
    if not slug:
        return render(request, "web/base.html")
    return render(request, "tournaments/base.html", {"tournament": get_tournament(request, slug)})
