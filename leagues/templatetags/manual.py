from django import template
from django.http import HttpRequest

from leagues.help.queries.files import section_for

register = template.Library()


@register.simple_tag
def help_address(request: HttpRequest | str) -> str:
    """The manual's section on this page. A page drawn with no request gets the contents."""
    match = getattr(request, "resolver_match", None)
    return section_for(match.view_name if match else "")
