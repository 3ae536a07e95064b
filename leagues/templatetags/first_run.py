from typing import Any

from django import template
from django.contrib.auth.models import User
from django.template.context import Context

from leagues.demo.services import find_demo
from leagues.models import League, Tournament

register = template.Library()


@register.inclusion_tag("hosting/how_to_begin.html", takes_context=True)
def how_to_begin(context: Context) -> dict[str, Any]:
    """It never gives the link itself: behind a proxy, any stranger seems to be at this computer."""
    return {"has_no_account": not (context["user"].is_authenticated or User.objects.exists())}


@register.inclusion_tag("hosting/finish_setting_up.html", takes_context=True)
def finish_setting_up(context: Context) -> dict[str, Any]:
    """Leads an administrator back to the first run, until the site has something besides the demo."""
    if not context["user"].is_superuser:
        return {}
    stored = League.objects.count() + Tournament.objects.count()
    return {"is_unfinished": stored == sum(map(bool, find_demo()))}
