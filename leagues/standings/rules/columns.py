"""Which columns a table of teams needs."""

from collections.abc import Sequence

from leagues.rules.season.standings import Standing
from leagues.rules.settings import Rules

_OPTIONAL = ("unearned", "bonus", "scratch_pins", "high_game", "high_series")


def team_columns(lines: Sequence[Standing], rules: Rules) -> dict[str, bool]:
    """Whether each says anything. A phone has room for one kind of pins, the one that breaks ties."""
    shown = {name: any(getattr(line, name) for line in lines) for name in _OPTIONAL}
    shown["handicap_pins"] = any(line.handicap_pins not in (0, line.scratch_pins) for line in lines)
    breaks_ties = next((name for name in rules.tie_breaks if name.endswith("_pins")), "")
    shown["handicap_leads"] = shown["handicap_pins"] and (
        breaks_ties == "handicap_pins" or not shown["scratch_pins"]
    )
    return shown
