from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from leagues.rules.points import format_points
from leagues.rules.standings import Standing

register = template.Library()
register.filter("points", format_points)


@register.simple_tag
@lru_cache(maxsize=1024)
def standings_row(slug: str, line: Standing, week: int | str, segment: bool | str) -> SafeString:
    """One team's row. It is cached, as the table is drawn again after every ball, which changes few rows."""
    context = {"slug": slug, "line": line, "week": week, "segment": segment}
    return render_to_string("standings/standings_row.html", context)
