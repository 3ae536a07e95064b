"""Absences, on the pages of the subjects that know nothing of them."""

import datetime
from typing import Any

from django import template
from django.template.context import Context

from leagues.core.queries.access import own_players
from leagues.models import Season
from leagues.people.queries.places import offers_to, places_of
from leagues.people.rules.places import Place
from leagues.web.devices import device_of

register = template.Library()


@register.simple_tag(takes_context=True)
def own_places(context: Context, season: Season, player: int) -> dict[str, Any]:
    """For a bowler's home card. It is empty unless the visitor really is that bowler."""
    request = context["request"]
    if not own_players(request.user, device_of(request), season.league).filter(pk=player).exists():
        return {}
    places = places_of(season)
    offers = offers_to([player], season, places)
    return {
        "out": [place for place in places.coming() if place.bowler.player == player],
        "offers": offers,
        "next": next((offer.place for offer in offers if offer.is_held), None),
        "has_nights": bool(places.coming_nights(places.season.registrations[player].team)),
    }


@register.simple_tag
def team_places(season: Season, team: int) -> list[Place]:
    return [place for place in places_of(season).coming() if place.team.id == team]


@register.simple_tag
def week_places(season: Season, number: int) -> list[Place]:
    return places_of(season, since=datetime.date.min).in_week(number)
