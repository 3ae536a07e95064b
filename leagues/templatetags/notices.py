"""How lower subjects' pages show notices and contacts."""

from django import template
from django.template.context import Context
from django.template.loader import render_to_string

from leagues.core.queries.access import own_players
from leagues.models import League, Player, Season
from leagues.people.queries.contacts import shared_with_captains
from leagues.people.queries.notices import notices_up, offered_notice
from leagues.people.rules.phones import dialled
from leagues.web.devices import device_of

register = template.Library()
register.filter("dialled", dialled)
register.filter("offered_notice", offered_notice)
register.filter("shared_with_captains", shared_with_captains)


@register.simple_tag
def notices(season: Season) -> str:
    texts = notices_up(season)
    return render_to_string("people/notices_up.html", {"texts": texts}) if texts else ""


@register.simple_tag(takes_context=True)
def speaks_for(context: Context, player: Player, league: League) -> bool:
    request = context["request"]
    return own_players(request.user, device_of(request), league).contains(player)
