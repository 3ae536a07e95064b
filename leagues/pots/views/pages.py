"""Where a host's pages are, and what goes round them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from leagues.models import Season


class Pages(NamedTuple):
    """The other pages and the files are under `results`."""

    context: Mapping[str, Any]
    """The `competition`, the `base` template that they extend, and what that needs."""
    results: str
    setup: str
    of_sold_pot: str
    """What follows `setup?pot=KEY` for a pot that has been sold."""
    pay: str
    takes_money: bool
    """Whether fees are taken where they are sold. If not, they are a part of one account at `pay`."""

    @property
    def sell(self) -> str:
        return f"{self.results}sell/"

    def render(self, request: HttpRequest, template: str, context: Mapping[str, Any]) -> HttpResponse:
        return render(request, template, {"pages": self, **self.context, **context})


def season_context(season: Season) -> dict[str, Any]:
    return {"base": "pots/base.html", "season": season, "competition": season}


def night_pages(season: Season, week: int) -> Pages:
    results, setup = reverse("pot_night", args=[season.slug, week]), reverse("pot_setup", args=[season.slug])
    return Pages(season_context(season), results, setup, f"&week={week}", f"{results}pay/", takes_money=True)
