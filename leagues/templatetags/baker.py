"""Bowlers' frame figures in Baker games."""

from typing import Any

from django import template
from django.db.models import QuerySet
from django.http import HttpRequest

from leagues.core.queries.baker import figures_in
from leagues.models import Game, Player
from leagues.rules.baker import best_first
from leagues.standings.queries.baker import baker_career
from leagues.web.devices import device_of

register = template.Library()


@register.inclusion_tag("standings/baker_figures.html")
def baker_figures(games: QuerySet[Game]) -> dict[str, Any]:
    return {"rows": best_first(figures_in(games).values()), "heading": "Bowler"}


@register.simple_tag
def baker_career_of(player: Player, request: HttpRequest) -> object:
    return baker_career(player, request.user, device_of(request))
