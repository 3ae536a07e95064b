from collections.abc import Collection

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from scoring import is_split

register = template.Library()
register.filter("is_split", is_split)

# As the bowler sees the deck, from the back.
_ROWS = ((7, 8, 9, 10), (4, 5, 6), (2, 3), (1,))


@register.filter
def leave_name(pins: Collection[int]) -> str:
    numbers = "-".join(map(str, sorted(pins)))
    return f"{numbers} pin" if len(pins) == 1 else numbers


@register.simple_tag
def pin_diagram(pins: Collection[int]) -> SafeString:
    spots = [
        (pin, 10 + 10 * row + 20 * column, 10 + 17 * row)
        for row, in_row in enumerate(_ROWS)
        for column, pin in enumerate(in_row)
    ]
    return format_html(
        '<svg class="deck" viewBox="0 0 80 71" role="img" aria-label="Standing: {}">{}{}</svg>',
        leave_name(pins),
        format_html_join(
            "", '<circle cx="{}" cy="{}" r="3"/>', ((x, y) for pin, x, y in spots if pin not in pins)
        ),
        format_html_join(
            "",
            '<circle class="standing" cx="{1}" cy="{2}" r="9"/><text x="{1}" y="{2}">{0}</text>',
            ((pin, x, y) for pin, x, y in spots if pin in pins),
        ),
    )
