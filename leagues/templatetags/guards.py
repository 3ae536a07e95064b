from django import template
from django.template.context import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString

from leagues.web.guards import FIELD, guard_of

register = template.Library()


@register.simple_tag(takes_context=True)
def form_guard(context: Context) -> SafeString:
    """The hidden fields of every form that posts: Django's CSRF token, and what `web/guards.py` reads."""
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="{}" value="{}">',
        context["csrf_token"],
        FIELD,
        guard_of(context["request"]).new_value(),
    )
