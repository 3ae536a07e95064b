from collections.abc import Iterable, Mapping
from typing import Any

from django import template

from leagues.models import Registration
from leagues.rules.averages import Pinfall
from leagues.rules.divisions import division_title
from leagues.rules.points import format_points
from leagues.rules.season.replay import SeasonResult
from leagues.rules.season.standings import Standing, team_divisions
from leagues.rules.wording.explain import explain_credit, explain_drawn, explain_terms
from leagues.rules.wording.labels import week_tags
from leagues.standings.rules.columns import team_columns

# The most letters that fit beside a phone's boxes for scores.
_LONGEST_WORD = 9

register = template.Library()
register.filter("points", format_points)
register.filter("team_columns", team_columns)
register.filter("segment_name", SeasonResult.segment_name)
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


@register.filter
def carried_average(bowler: Registration) -> int | None:
    return Pinfall(bowler.carried_pins, bowler.carried_games).average


@register.filter
def has_long_word(name: str) -> bool:
    return any(len(word) > _LONGEST_WORD for word in name.replace("-", " ").split())
