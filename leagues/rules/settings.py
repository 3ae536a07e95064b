"""The settings of a league, named as in the season file.

Each is declared once, in `Rules`. The checks, the form and the season file follow from that declaration.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields
from decimal import Decimal
from difflib import get_close_matches
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple, Self

from leagues.rules.setting_kinds import Choice, Flag, Hundredths, Kind, Ordering, Whole
from scoring import VARIANTS

MAX_TEAMS = 64
MAX_BOWLERS = 5000
MAX_LINEUP = 8
MAX_GAMES = 6
MAX_WEEKS = 60
MAX_SCORE = 300
MAX_POINTS = 100


class InvalidRules(ValueError):
    """Settings that no league can be run on. `faults` says what is wrong with each, by name."""

    def __init__(self, faults: Mapping[str, str]) -> None:
        super().__init__("; ".join(f"{name}: {fault}" for name, fault in faults.items()))
        self.faults = dict(faults)


class Group(StrEnum):
    """The headings of the form, in order."""

    NIGHT = "The night"
    HANDICAP = "Handicap"
    POINTS = "Points"
    EARLY_AVERAGES = "Early averages"
    ABSENCES = "Absences and vacancies"
    BYES = "Byes and forfeits"


class Setting(NamedTuple):
    """One declaration. A setting whose default is None may be left empty."""

    default: Any
    kind: Kind
    group: Group
    label: str
    help: str

    def allows(self, value: object) -> bool:
        return self.default is None if value is None else self.kind.allows(value)


def _setting(default: Any, kind: Kind, group: Group, *, label: str, help: str) -> Any:
    return field(default=default, metadata={"setting": Setting(default, kind, group, label, help)})


@dataclass(frozen=True, kw_only=True)
class Rules:
    """Checked settings. A `legal_lineup` that is left out follows from the team size."""

    team_size: int = _setting(
        4,
        Whole(1, MAX_LINEUP),
        Group.NIGHT,
        label="Bowlers in a lineup",
        help="How many bowl for a team in each game.",
    )
    games_per_night: int = _setting(
        3, Whole(1, MAX_GAMES), Group.NIGHT, label="Games a night", help="Together they make the series."
    )
    scoring: str = _setting(
        "standard",
        Choice({name: variant.label for name, variant in VARIANTS.items()}),
        Group.NIGHT,
        label="Scoring",
        help="No-tap counts 9 or 8 with the first ball as a strike. Current frame has no bonus balls.",
    )
    handicap_percent: int = _setting(
        90,
        Whole(0, 200),
        Group.HANDICAP,
        label="Handicap percent",
        help="How much of the gap to the basis is made up. 0 is scratch.",
    )
    handicap_basis: int = _setting(
        220,
        Whole(0, MAX_SCORE),
        Group.HANDICAP,
        label="Handicap basis",
        help="The average that gets no handicap.",
    )
    handicap_max: int | None = _setting(
        None,
        Whole(0, MAX_SCORE),
        Group.HANDICAP,
        label="Largest handicap",
        help="For one bowler in one game. Empty for no limit.",
    )
    handicap_mode: str = _setting(
        "individual",
        Choice({"individual": "Each bowler", "team-difference": "The lower team"}),
        Group.HANDICAP,
        label="Handicap goes to",
        help="Each bowler, or only the team with the lower sum of averages, as a percent of the difference.",
    )
    handicap_negative: bool = _setting(
        False,
        Flag(),
        Group.HANDICAP,
        label="Negative handicaps",
        help="Bowlers above the basis give pins back.",
    )
    entering_average_games: int = _setting(
        9,
        Whole(1, 999),
        Group.EARLY_AVERAGES,
        label="Games on an entering average",
        help="An entering average is used until the bowler has this many games.",
    )
    new_bowler_games: int = _setting(
        3,
        Whole(0, 999),
        Group.EARLY_AVERAGES,
        label="Games for a new bowler’s average",
        help="With no entering average and fewer games than this, the night’s own games count too.",
    )
    absent_penalty: int = _setting(
        10,
        Whole(0, MAX_SCORE),
        Group.ABSENCES,
        label="Absent penalty",
        help="An absent bowler scores their average less this.",
    )
    absent_penalty_unit: str = _setting(
        "pins",
        Choice({"pins": "Pins", "percent": "Percent"}),
        Group.ABSENCES,
        label="The penalty is in",
        help="Pins, or a percent of the average.",
    )
    vacancy_score: int = _setting(
        120,
        Whole(0, MAX_SCORE),
        Group.ABSENCES,
        label="Vacancy score",
        help="For an empty position, or an absent bowler with no average.",
    )
    legal_lineup: int = _setting(
        None,
        Whole(1, MAX_LINEUP),
        Group.ABSENCES,
        label="Legal lineup",
        help="With fewer bowling, a team forfeits the game. Empty for the usual number.",
    )
    game_points: Decimal = _setting(
        1,
        Hundredths(MAX_POINTS),
        Group.POINTS,
        label="Points for a game",
        help="To the team with the higher total, handicap included.",
    )
    series_points: Decimal = _setting(
        1,
        Hundredths(MAX_POINTS),
        Group.POINTS,
        label="Points for the series",
        help="To the team with the higher total for the night.",
    )
    individual_game_points: Decimal = _setting(
        0,
        Hundredths(MAX_POINTS),
        Group.POINTS,
        label="Individual points for a game",
        help="To each bowler who beats the one in the same position.",
    )
    individual_series_points: Decimal = _setting(
        0,
        Hundredths(MAX_POINTS),
        Group.POINTS,
        label="Individual points for the series",
        help="The same, on the two positions’ totals for the night.",
    )
    unopposed: str = _setting(
        "earn",
        Choice({"earn": "Must earn the points", "award": "Is given the points"}),
        Group.BYES,
        label="A team with no opponent",
        help="Facing a bye or a forfeit, it bowls against its own averages, or simply wins.",
    )
    unopposed_margin: int = _setting(
        10,
        Whole(0, MAX_SCORE),
        Group.BYES,
        label="Margin for earning points",
        help="The target is each bowler’s average less this.",
    )
    tie_breaks: tuple[str, ...] = _setting(
        ("handicap_pins", "scratch_pins"),
        Ordering(
            {"handicap_pins": "pins with handicap", "scratch_pins": "scratch pins", "games_won": "games won"}
        ),
        Group.POINTS,
        label="Tie-breaks",
        help="What parts teams level on points. Those still level share a place: 1, 2, 2, 4.",
    )

    def __post_init__(self) -> None:
        if faults := dict(_faults(vars(self))) or dict(self._conflicts()):
            raise InvalidRules(faults)
        for name, setting in SETTINGS.items():
            if (value := getattr(self, name)) is not None:
                object.__setattr__(self, name, setting.kind.from_json(value))
        object.__setattr__(self, "legal_lineup", self.legal_lineup or usual_legal_lineup(self.team_size))

    def _conflicts(self) -> Iterator[tuple[str, str]]:
        if (self.legal_lineup or 0) > self.team_size:
            yield "legal_lineup", f"cannot be more than the team size, {self.team_size}"
        if self.absent_penalty_unit == "percent" and self.absent_penalty > 100:
            yield "absent_penalty", "cannot be more than 100 percent"

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> Self:
        """Rules from any of the settings; raises InvalidRules with every fault."""
        if not values.keys() <= SETTINGS.keys():
            raise InvalidRules(dict(_faults(values)))
        return cls(**values)

    def to_dict(self) -> dict[str, Any]:
        """Every setting, as JSON values."""
        values = {name: getattr(self, name) for name in SETTINGS}
        return {
            name: None if value is None else SETTINGS[name].kind.to_json(value)
            for name, value in values.items()
        }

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


SETTINGS: Mapping[str, Setting] = {each.name: each.metadata["setting"] for each in fields(Rules)}


def usual_legal_lineup(team_size: int) -> int:
    return 1 if team_size <= 2 else 2 if team_size <= 4 else 3


def _faults(values: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for name, value in values.items():
        if name not in SETTINGS:
            close = get_close_matches(name[:40], SETTINGS, n=1)
            yield name, "unknown setting" + (f" (did you mean {close[0]}?)" if close else "")
        elif not SETTINGS[name].allows(value):
            yield name, f"must be {SETTINGS[name].kind.wanted}"
