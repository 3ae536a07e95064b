"""Bowlers as a lineup, or a list to choose from, names them."""

from leagues.rules.averages import InForce
from leagues.rules.facts import ABSENT
from leagues.rules.match.results import Score


def average_label(average: int | None) -> str:
    return "no avg" if average is None else f"avg {average}"


def with_average(name: str, average: int | None) -> str:
    return f"{name} ({average_label(average)})"


def as_listed(score: Score) -> InForce:
    """For a sheet with no scores on it, where only the name can say that a bowler is absent."""
    held = score.in_force
    if held.bowler and score.game.status == ABSENT:
        return held._replace(bowler=held.bowler._replace(name=f"{held.bowler.name} (absent)"))
    return held
