"""Which columns a table of teams needs."""

from collections.abc import Sequence

from leagues.rules.season.standings import Standing
from leagues.rules.settings import Rules

_OPTIONAL = ("unearned", "bonus", "scratch_pins", "high_game", "high_series")


def team_columns(lines: Sequence[Standing], rules: Rules) -> dict[str, bool]:
    """Whether each says anything. A phone has room for one of those that can break ties: it `leads`."""
    shown = {name: any(getattr(line, name) for line in lines) for name in _OPTIONAL}
    shown["handicap_pins"] = any(line.handicap_pins not in (0, line.scratch_pins) for line in lines)
    for name in ("matches_won", "games_won"):
        shown[name] = name in rules.tie_breaks
    leading = next(filter(shown.get, (*rules.tie_breaks, "scratch_pins", "handicap_pins")), "")
    shown[f"{leading}_leads"] = True
    return shown
