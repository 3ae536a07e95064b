from collections.abc import Iterable, Mapping
from typing import Any

from django import template

from leagues.rules.divisions import division_title
from leagues.rules.points import format_points
from leagues.rules.season.standings import Standing, team_divisions
from leagues.rules.wording.explain import explain_credit, explain_drawn, explain_terms
from leagues.rules.wording.labels import week_tags

register = template.Library()
register.filter("points", format_points)
register.filter("week_tags", week_tags)
register.filter("terms_in_words", explain_terms)
register.filter("drawn_in_words", explain_drawn)
register.filter("credit_in_words", explain_credit)


@register.filter
def divisions(lines: Iterable[Standing]) -> list[tuple[str, list[Standing]]]:
    """Each division's title and lines. A league with none has one, with no title."""
    groups = team_divisions(lines)
    return [(division_title(name) if any(groups) else "", own) for name, own in groups.items()]


@register.filter
def at(values: Mapping[Any, Any] | None, key: object) -> Any:
    return values.get(key, ()) if values else ()
