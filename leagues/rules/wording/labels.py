"""A week's terms and a team's score in a few words, for headings and badges."""

from decimal import Decimal

from leagues.rules.match.results import MatchResult, SideResult
from leagues.rules.points import format_points, points_label
from leagues.rules.season.bonus import own_bonus
from leagues.rules.settings import Rules
from leagues.rules.wording.phrases import counted, ordinal
from scoring import VARIANTS

_FACTORS = {Decimal(0): "No points", Decimal(2): "Double points"}


def week_tags(rules: Rules, for_place: int | None = None) -> list[str]:
    """One for each way in which a week with these rules, or its match `for_place`, differs from the usual."""
    terms, factor = rules.terms, rules.terms.points_factor
    tags = [
        terms.playoff and f"Playoffs: {place_title(for_place) or terms.playoff.name}",
        factor != 1 and _FACTORS.get(factor, f"Points × {format_points(factor)}"),
        not terms.in_averages and "Not in averages",
        terms.games and counted(terms.games, "game"),
        terms.scoring and VARIANTS[terms.scoring].label,
    ]
    return [tag for tag in tags if tag]


def place_title(for_place: int | None) -> str:
    """What to call a playoff match that is for a lesser place than first."""
    return f"For {ordinal(for_place)} place" if for_place and for_place > 1 else ""


def score_label(match: MatchResult, side: SideResult) -> str:
    """What a team has so far: 2½ pts, 3 pts + 4 bonus, or in a playoff on pins, 1,840 pins."""
    if match.rules.terms.is_on_pins:
        return f"{side.result_text} pins" if side.has_pins else "total pins decide"
    bonus = own_bonus(match, side).points
    return points_label(side.points.won) + (f" + {format_points(bonus)} bonus" if bonus else "")
