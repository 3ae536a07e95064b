"""The settings of a league, named as in the season file."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields
from decimal import Decimal
from difflib import get_close_matches
from functools import cached_property
from typing import Any, NamedTuple, Self

from leagues.rules.points import ZERO, points_number
from scoring import VARIANTS

MAX_TEAMS = 64
MAX_BOWLERS = 5000
MAX_LINEUP = 8
MAX_GAMES = 6
MAX_WEEKS = 60
MAX_SCORE = 300
MAX_POINTS = 100

RANGES = {
    "team_size": (1, MAX_LINEUP),
    "games_per_night": (1, MAX_GAMES),
    "handicap_percent": (0, 200),
    "handicap_basis": (0, MAX_SCORE),
    "handicap_max": (0, MAX_SCORE),
    "entering_average_games": (1, 999),
    "new_bowler_games": (0, 999),
    "absent_penalty": (0, MAX_SCORE),
    "vacancy_score": (0, MAX_SCORE),
    "legal_lineup": (1, MAX_LINEUP),
    "unopposed_margin": (0, MAX_SCORE),
}
CHOICES = {
    "scoring": tuple(VARIANTS),
    "handicap_mode": ("individual", "team-difference"),
    "absent_penalty_unit": ("pins", "percent"),
    "unopposed": ("earn", "award"),
}
POINT_SETTINGS = ("game_points", "series_points", "individual_game_points", "individual_series_points")
TIE_BREAKS = ("handicap_pins", "scratch_pins", "games_won")


class InvalidRules(ValueError):
    """Settings that no league can be run on. `faults` says what is wrong with each, by name."""

    def __init__(self, faults: Mapping[str, str]) -> None:
        super().__init__("; ".join(f"{name}: {fault}" for name, fault in faults.items()))
        self.faults = dict(faults)


@dataclass(frozen=True, kw_only=True)
class Rules:
    """Checked settings. A `legal_lineup` that is left out follows from the team size."""

    team_size: int = 4
    games_per_night: int = 3
    scoring: str = "standard"
    handicap_percent: int = 90
    handicap_basis: int = 220
    handicap_max: int | None = None
    handicap_negative: bool = False
    handicap_mode: str = "individual"
    entering_average_games: int = 9
    new_bowler_games: int = 3
    absent_penalty: int = 10
    absent_penalty_unit: str = "pins"
    vacancy_score: int = 120
    legal_lineup: int = None  # type: ignore[assignment]
    game_points: Decimal = Decimal(1)
    series_points: Decimal = Decimal(1)
    individual_game_points: Decimal = ZERO
    individual_series_points: Decimal = ZERO
    unopposed: str = "earn"
    unopposed_margin: int = 10
    tie_breaks: tuple[str, ...] = ("handicap_pins", "scratch_pins")

    def __post_init__(self) -> None:
        if faults := dict(_setting_faults(vars(self))) or dict(self._conflicts()):
            raise InvalidRules(faults)
        tidy: dict[str, object] = {name: Decimal(str(getattr(self, name))) for name in POINT_SETTINGS}
        tidy["tie_breaks"] = tuple(self.tie_breaks)
        tidy["legal_lineup"] = self.legal_lineup or usual_legal_lineup(self.team_size)
        for name, value in tidy.items():
            object.__setattr__(self, name, value)

    def _conflicts(self) -> Iterator[tuple[str, str]]:
        if (self.legal_lineup or 0) > self.team_size:
            yield "legal_lineup", f"cannot be more than the team size, {self.team_size}"
        if self.absent_penalty_unit == "percent" and self.absent_penalty > 100:
            yield "absent_penalty", "cannot be more than 100 percent"

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> Self:
        """Rules from any of the settings; raises InvalidRules with every fault."""
        names = [field.name for field in fields(cls)]
        faults = {}
        for name in values:
            if name not in names:
                close = get_close_matches(name[:40], names, n=1)
                faults[name] = "unknown setting" + (f" (did you mean {close[0]}?)" if close else "")
        if faults:
            raise InvalidRules(faults | dict(_setting_faults(values)))
        return cls(**values)

    def to_dict(self) -> dict[str, Any]:
        """Every setting, as JSON values."""
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        points = {name: points_number(values[name]) for name in POINT_SETTINGS}
        return values | points | {"tie_breaks": list(self.tie_breaks)}

    @cached_property
    def team_difference(self) -> bool:
        return self.handicap_mode == "team-difference"

    @cached_property
    def has_own_handicaps(self) -> bool:
        """Whether a bowler has a handicap apart from any opponent."""
        return bool(self.handicap_percent) and not self.team_difference

    @cached_property
    def has_individual_points(self) -> bool:
        return bool(self.individual_game_points or self.individual_series_points)

    @cached_property
    def points_on_offer(self) -> Decimal:
        """All that one team can win in a match."""
        team = self.game_points * self.games_per_night + self.series_points
        position = self.individual_game_points * self.games_per_night + self.individual_series_points
        return team + position * self.team_size


def usual_legal_lineup(team_size: int) -> int:
    return 1 if team_size <= 2 else 2 if team_size <= 4 else 3


def _setting_faults(values: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for name, value in values.items():
        if name in RANGES:
            low, high = RANGES[name]
            left_out = value is None and name in ("handicap_max", "legal_lineup")
            if not left_out and not (type(value) is int and low <= value <= high):
                yield name, f"must be a whole number from {low} to {high}"
        elif name in CHOICES and value not in CHOICES[name]:
            yield name, f"must be one of {', '.join(CHOICES[name])}"
        elif name in POINT_SETTINGS and not is_points(value, most=MAX_POINTS, places=2):
            yield name, f"must be a number from 0 to {MAX_POINTS}, with at most two decimals"
        elif name == "handicap_negative" and not isinstance(value, bool):
            yield name, "must be true or false"
        elif name == "tie_breaks" and not _is_tie_break_list(value):
            yield name, f"must be a list of {', '.join(TIE_BREAKS)}, each at most once"


def is_points(value: object, *, most: Decimal | int, places: int) -> bool:
    """Whether this is a number from 0 to `most` with no more than so many decimals."""
    if type(value) not in (int, float, Decimal):
        return False
    points = Decimal(str(value))
    return points.is_finite() and 0 <= points <= most and points == round(points, places)


def _is_tie_break_list(value: object) -> bool:
    return (
        isinstance(value, list | tuple)
        and all(name in TIE_BREAKS for name in value)
        and len(set(value)) == len(value)
    )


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
