"""What is rare enough in a league for its report to mention."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from leagues.rules.averages import ENTERING, SEASON
from leagues.rules.careers import USUAL_SERIES
from leagues.rules.season.achievements import GAMES_BEFORE_A_BEST, GAMES_BEFORE_A_RARE_BEST, RARE_ONE_IN
from leagues.rules.season.replay import SeasonResult
from leagues.rules.settings import MAX_SCORE, SETTINGS, Rules

_ALWAYS_RARE_SERIES = 800


def report_thresholds(season: SeasonResult, week: int) -> tuple[Rules, int]:
    """The rules that a week's achievements are found by, and the games that a personal best needs.

    A threshold that the league has changed stays. So does one with too few scores so far to judge by.
    """
    rules = season.rules_in(week)
    if not rules.rare_achievements:
        return rules, GAMES_BEFORE_A_BEST
    nights = [night for own in season.nights.values() for night in own if night.week <= week]
    games = [total for night in nights for total in night.totals]
    series = [night.series * USUAL_SERIES // len(night.totals) for night in nights if night.series]
    margins = [
        total - night.in_force.basis
        for night in nights
        if night.in_force.source in (ENTERING, SEASON)
        for total in night.totals
    ]
    fitted: dict[str, Any] = {}
    if game := _rare(games, step=10, most=MAX_SCORE):
        fitted["honour_games"] = (game, MAX_SCORE)
    if pins := _rare(series, step=25, most=_ALWAYS_RARE_SERIES):
        fitted["honour_series"] = (pins, _ALWAYS_RARE_SERIES)
    if margin := _rare(margins, step=5, most=MAX_SCORE):
        fitted["honour_over_average"] = margin
    usual = {name: value for name, value in fitted.items() if getattr(rules, name) == SETTINGS[name].default}
    return replace(rules, **usual), GAMES_BEFORE_A_RARE_BEST if game else GAMES_BEFORE_A_BEST


def _rare(scores: Sequence[int], *, step: int, most: int) -> int | None:
    """The lowest round figure that few enough of these reach."""
    if len(scores) < RARE_ONE_IN:
        return None
    best_of_the_rest = sorted(scores, reverse=True)[len(scores) // RARE_ONE_IN]
    return min((max(best_of_the_rest, 0) // step + 1) * step, most)
