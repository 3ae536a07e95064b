from django import template

from leagues.models import Season
from leagues.people.queries.sign_ups import waiting

register = template.Library()


@register.simple_tag
def sign_ups_waiting(season: Season) -> int:
    return waiting(season).count()
