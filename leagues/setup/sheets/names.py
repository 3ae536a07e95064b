"""Names and titles as sheets print them."""

import re

from leagues.rules.names import name_key
from leagues.tables.figures import is_blank, is_figure

_SUBSTITUTES = re.compile(
    r"(?:(?:temporary|league|roving) )?(?:substitutes?|subs?)(?: bowlers| list| roster)?:?"
    r"|(?:temporary |league )?substitutes\b.{0,30}\bdivision\b.*|temporary substitutes\b.*"
    r"|suplentes|remplaçants|ersatzspieler"
)
_NUMBER_LIKE = re.compile(r"(?:bk ?)?[-−+]?\d[\d.,]*\w?", re.IGNORECASE)
_TOTALS = re.compile(
    r"(?:(?:team |league |scratch )?(?:averages?|avg|handicap|hdcp)"
    r"|(?:.* )?(?:sub ?)?totals?|gesamt|summe|totaal):?",
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"(?:team ?#?(\d\d?) ?[-–:.]? |#?(\d\d?) ?[-–—:·] |# ?(\d\d?) )(.+)", re.IGNORECASE)
NUMBER_AFTER = re.compile(r"(.+?) ?# ?(\d\d?)")
_NUMBER_LAST = re.compile(r"^(.+) \(team #?(\d\d?)\)$", re.IGNORECASE)
_TEAM_DETAIL = re.compile(
    r"\([\d.½]+ ?[-–] ?[\d.½]+\)|^lanes?:? [\d-]+"
    r"|\blanes?:? [\d-]+(?= *$| \w+ ?=)|\b\w+ ?= ?-?[\d,]+|^team: ?|:$",
    re.IGNORECASE,
)


def is_name(cell: str) -> bool:
    return not (is_blank(cell) or _NUMBER_LIKE.fullmatch(cell) or (is_figure(cell) and not cell[0].isalpha()))


def names_substitutes(text: str) -> bool:
    return _SUBSTITUTES.fullmatch(name_key(text)) is not None


def is_totals(name: str) -> bool:
    return _TOTALS.fullmatch(name) is not None


def letters_of(name: str) -> str:
    """What a team's name keeps from one section of a sheet to the next."""
    return re.sub(r"\W", "", name_key(name).removeprefix("the ")) or name


def team_in(title: str, *, has_details: bool = True) -> tuple[str, int | None]:
    """The name and number in `3 - Otters Lane 4`, `Team 3: Otters`, `# 3 Otters` or `Otters (Team 3)`."""
    text = " ".join(_TEAM_DETAIL.sub("", title).split()) if has_details else title
    found = _NUMBERED.fullmatch(_NUMBER_LAST.sub(r"\2 - \1", text))
    return (found[4], int(found[1] or found[2] or found[3])) if found else (text, None)
