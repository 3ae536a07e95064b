"""The common ways to run a league, which a new season starts from."""

from decimal import Decimal
from typing import NamedTuple

from leagues.rules.settings import Rules


class Preset(NamedTuple):
    name: str
    description: str
    rules: Rules


PRESETS = {
    "4-point": Preset("4-point", "One point for each game and one for the series.", Rules()),
    "7-point": Preset(
        "7-point", "Two points for each game and one for the series.", Rules(game_points=Decimal(2))
    ),
    "8-point": Preset(
        "8-point",
        "Two points for each game and two for the series.",
        Rules(game_points=Decimal(2), series_points=Decimal(2)),
    ),
    "match-points": Preset(
        "Individual match points",
        "Each bowler also plays the bowler opposite, for a point a game and one for the series.",
        Rules(
            game_points=Decimal(3),
            series_points=Decimal(3),
            individual_game_points=Decimal(1),
            individual_series_points=Decimal(1),
        ),
    ),
    "scratch": Preset("Scratch", "No handicap: the pins alone decide.", Rules(handicap_percent=0)),
    "singles": Preset("Singles", "One bowler against another, with handicap.", Rules(team_size=1)),
}
