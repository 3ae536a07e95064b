"""The settings of a league, named as in the season file.

Each is declared once, in `Rules`. The checks, the form and the season file follow from that declaration.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from decimal import Decimal
from difflib import get_close_matches
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from operator import or_
from typing import Any, NamedTuple, Self

from pydantic import TypeAdapter, ValidationError
from typing_extensions import TypedDict

from leagues.rules.names import name_key, one_line
from leagues.rules.setting_kinds import (
    ByDivision,
    Choice,
    Flag,
    Hundredths,
    ListOf,
    Ordering,
    Percent,
    SettingKind,
    Whole,
)
from leagues.rules.terms import USUAL, Terms
from scoring import VARIANTS

MAX_TEAMS = 64
MAX_BOWLERS = 5000
MAX_LINEUP = 8
MAX_EXTRAS = 16
MAX_GAMES_A_NIGHT = 6
MAX_WEEKS = 60
MAX_CARRIED_GAMES = 10 * MAX_WEEKS * MAX_GAMES_A_NIGHT
MAX_SCORE = 300
MAX_POINTS = 100
MAX_DIVISIONS = 20

DRAWN = "drawn"
DIVISION_SETTINGS = ("handicap_percent", "handicap_basis", "handicap_max", "average_floor")
TIE_BREAKS = {
    "handicap_pins": "pins with handicap",
    "scratch_pins": "scratch pins",
    "games_won": "games won",
    "matches_won": "matches won",
}
HIGHS = {
    "high_game": "scratch game",
    "high_series": "scratch series",
    "high_handicap_game": "handicap game",
    "high_handicap_series": "handicap series",
}


class InvalidRules(ValueError):
    """Settings that no league can be run on. `faults` says what is wrong with each, by its path."""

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
    LIMITS = "Rounding, floors and drop limits"
    DIVISIONS = "Handicap by division"
    BONUS = "Bonus points and ranking"
    AWARDS = "Awards"
    ACHIEVEMENTS = "Achievements"


class Setting(NamedTuple):
    """One declaration. A setting whose default is None may be left empty."""

    default: Any
    kind: SettingKind
    group: Group
    label: str
    help: str

    def allows(self, value: object) -> bool:
        return self.default is None if value is None else self.kind.allows(value)


class InUse(NamedTuple):
    has_bonus: bool
    has_individual_points: bool
    has_handicaps: bool
    has_own_handicaps: bool


def _setting(default: Any, kind: SettingKind, group: Group, *, label: str, help: str) -> Any:
    return field(
        default_factory=lambda: default, metadata={"setting": Setting(default, kind, group, label, help)}
    )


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
        3,
        Whole(1, MAX_GAMES_A_NIGHT),
        Group.NIGHT,
        label="Games a night",
        help="Together they make the series.",
    )
    scoring: str = _setting(
        "standard",
        Choice({name: variant.label for name, variant in VARIANTS.items()}),
        Group.NIGHT,
        label="Scoring",
        help="No-tap counts 9 or 8 with the first ball as a strike. Current frame has no bonus balls.",
    )
    handicap_percent: int | Fraction = _setting(
        90,
        Percent(200),
        Group.HANDICAP,
        label="Handicap percent",
        help="The 90 in “90% of 220”. A fraction such as 66 2/3 works too. Enter 0 for a scratch league.",
    )
    handicap_basis: int = _setting(
        220,
        Whole(0, MAX_SCORE),
        Group.HANDICAP,
        label="Handicap basis",
        help="The 220 in “90% of 220”. A bowler with this average gets no handicap.",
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
        help="Each bowler gets their own, or the lower team gets a percent of the gap in team averages.",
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
        help="Until a new bowler has this many games, their handicap is figured with that night’s scores.",
    )
    vacancy_average_games: int = _setting(
        0,
        Whole(0, 999),
        Group.EARLY_AVERAGES,
        label="Games on the vacancy score",
        help="Until a new bowler has this many games, the vacancy score is used as their average.",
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
        help="A team with fewer bowlers than this forfeits the game. Empty for the usual number.",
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
        help="To each bowler whose series beats that of the one in the same position.",
    )
    unopposed: str = _setting(
        "earn",
        Choice({"earn": "Must earn the points", "award": "Is given the points"}),
        Group.BYES,
        label="A team with no opponent",
        help="Against a bye or a forfeit, a team either bowls against its own averages or simply wins.",
    )
    unopposed_margin: int = _setting(
        10,
        Whole(0, MAX_SCORE),
        Group.BYES,
        label="Margin for earning points",
        help="To earn the points, a team must bowl within this much of each bowler’s average, added up.",
    )
    unopposed_margin_unit: str = _setting(
        "pins",
        Choice({"pins": "Pins", "percent": "Percent"}),
        Group.BYES,
        label="The margin is in",
        help="Pins for each bowler, or a percent of the averages.",
    )
    bye_opponent: str = _setting(
        "none",
        Choice({"none": "No one", DRAWN: "A team drawn by lot"}),
        Group.BYES,
        label="A team with a bye bowls against",
        help="The drawn team’s scores that week are used again. Its own result stays as it is.",
    )
    forfeit_pins: str = _setting(
        "none",
        Choice({"none": "No pins", "averages": "Its averages as pins"}),
        Group.BYES,
        label="A team that forfeits gets",
        help="For its total pins in the standings. It still loses the points.",
    )
    tie_breaks: tuple[str, ...] = _setting(
        ("handicap_pins", "scratch_pins"),
        Ordering(TIE_BREAKS),
        Group.POINTS,
        label="Tie-breaks",
        help="Who ranks higher when teams are tied on points. Teams still tied share a place: 1, 2, 2, 4.",
    )
    absent_score: int | None = _setting(
        None,
        Whole(0, MAX_SCORE),
        Group.ABSENCES,
        label="Fixed absent score",
        help="Every absent bowler with an average scores this. Empty to use the penalty instead.",
    )
    vacancy_handicap: int | None = _setting(
        None,
        Whole(0, MAX_SCORE),
        Group.ABSENCES,
        label="A vacancy’s handicap",
        help="Empty to work it out from the vacancy score. 0 makes a dummy score.",
    )
    absent_points: str = _setting(
        "lost",
        Choice(
            {
                "lost": "Are lost",
                "compete": "Are played for",
                "team-winner": "Go with the team",
                "compete-or-team": "Are played for, unless both are away",
            }
        ),
        Group.ABSENCES,
        label="An absentee’s individual points",
        help="Lost, or played for with the absent score. If both are away, the winning team can take them.",
    )
    legal_regulars: int = _setting(
        0,
        Whole(0, MAX_LINEUP),
        Group.BYES,
        label="Regulars needed",
        help="A team with fewer of its own bowlers than this forfeits the game. Substitutes do not count.",
    )
    handicap_rounding: str = _setting(
        "down",
        Choice({"down": "Down", "nearest": "To the nearest pin"}),
        Group.LIMITS,
        label="Round handicaps",
        help="The largest handicap applies after rounding.",
    )
    average_floor: int = _setting(
        0,
        Whole(0, MAX_SCORE),
        Group.LIMITS,
        label="Floor on games",
        help="For handicap, a lower game counts as this score. 0 for no floor.",
    )
    drop_limit: int | None = _setting(
        None,
        Whole(0, MAX_SCORE),
        Group.LIMITS,
        label="Drop limit",
        help="For handicap, how far an average may fall below the entering average. Empty for no limit.",
    )
    absent_true_average: bool = _setting(
        False,
        Flag(),
        Group.LIMITS,
        label="Absent scores ignore the drop limit",
        help="An absent score comes from the bowler’s true average, however far it has dropped.",
    )
    division_rules: Mapping[str, Mapping[str, Any]] = _setting(
        {},
        ByDivision(DIVISION_SETTINGS, MAX_DIVISIONS),
        Group.DIVISIONS,
        label="Rules by division",
        help="Leave a box empty for the league’s own figure. A bowler’s division is set on their page.",
    )
    pinfall_points: tuple[Decimal, ...] = _setting(
        (),
        ListOf(Hundredths(MAX_POINTS), MAX_TEAMS),
        Group.BONUS,
        label="Pinfall points",
        help="For the week’s best team series with handicap, the next best and so on: 3, 2, 1.",
    )
    pins_per_point: int | None = _setting(
        None,
        Whole(1, 99_999),
        Group.BONUS,
        label="Pins for a bonus point",
        help="With 500, a team series of 2,600 with handicap earns 5 bonus points. Empty for none.",
    )
    rank_by: str = _setting(
        "points",
        Choice({"points": "Points", "percent": "Win percent"}),
        Group.BONUS,
        label="Rank teams by",
        help="Points are those won plus any bonus. Percent suits teams that bowl unequal numbers of matches.",
    )
    one_award_each: tuple[str, ...] = _setting(
        (),
        Ordering(HIGHS, fewest_offered=len(HIGHS)),
        Group.AWARDS,
        label="One award each",
        help="Nobody wins more than one of these. Someone who tops two gets the one that you put first.",
    )
    awards_for_substitutes: bool = _setting(
        True,
        Flag(),
        Group.AWARDS,
        label="Substitutes can win awards",
        help="Otherwise, nothing bowled as a substitute is listed.",
    )
    awards_for_moved_matches: bool = _setting(
        True,
        Flag(),
        Group.AWARDS,
        label="Pre-bowled and made-up scores can win awards",
        help="Otherwise, only scores from the league’s own night are listed.",
    )
    minimum_games_for_highs: bool = _setting(
        False,
        Flag(),
        Group.AWARDS,
        label="High scores need the minimum games too",
        help="The minimum is set under Reports and mail. It always applies to averages.",
    )
    achievements: bool = _setting(
        True,
        Flag(),
        Group.ACHIEVEMENTS,
        label="List achievements",
        help="In reports and on bowlers’ pages: those below, triplicates and personal bests.",
    )
    rare_achievements: bool = _setting(
        True,
        Flag(),
        Group.ACHIEVEMENTS,
        label="Reports list only what is rare",
        help="The site picks scores that are rare in your league. A number that you change below is kept.",
    )
    honour_games: tuple[int, ...] = _setting(
        (200, 300),
        ListOf(Whole(1, MAX_SCORE), 8),
        Group.ACHIEVEMENTS,
        label="Games to honour",
        help="Scratch scores, such as 200, 250, 300.",
    )
    honour_series: tuple[int, ...] = _setting(
        (600, 700),
        ListOf(Whole(1, 3 * MAX_SCORE), 8),
        Group.ACHIEVEMENTS,
        label="Series to honour",
        help="Scratch, for three games. On a four-game night, 600 becomes 800.",
    )
    honour_over_average: int = _setting(
        50,
        Whole(0, MAX_SCORE),
        Group.ACHIEVEMENTS,
        label="Pins over average",
        help="A game this far above the bowler’s average is honoured. 0 for none.",
    )
    terms: Terms = USUAL
    """No setting: `on` gives a week's rules its terms."""
    since: int = 0
    previous: "Rules | None" = field(default=None, repr=False)
    """No settings: after a change in mid-season, the week that it holds from and the rules before it."""

    def __post_init__(self) -> None:
        try:
            checked = _ALL_SETTINGS.validate_python(vars(self))
        except ValidationError:
            raise InvalidRules(dict(_faults({name: getattr(self, name) for name in SETTINGS}))) from None
        if faults := dict(_division_faults(self.division_rules)):
            raise InvalidRules(faults)
        vars(self).update(checked)
        if faults := dict(self._conflicts()):
            raise InvalidRules(faults)
        object.__setattr__(self, "legal_lineup", self.legal_lineup or usual_legal_lineup(self.team_size))

    def _conflicts(self) -> Iterator[tuple[str, str]]:
        """Each names the other setting as the season file does."""
        for name in ("legal_lineup", "legal_regulars"):
            if (getattr(self, name) or 0) > self.team_size:
                yield name, f"cannot be more than team_size, which is {self.team_size}"
        for name in ("absent_penalty", "unopposed_margin"):
            if getattr(self, f"{name}_unit") == "percent" and getattr(self, name) > 100:
                yield name, f"cannot be more than 100 while {name}_unit is percent"
        if self.team_difference:
            no_use = "has no use while handicap_mode gives handicap only to the lower team"
            if self.vacancy_handicap is not None:
                yield "vacancy_handicap", no_use
            for division, own in self.division_rules.items():
                yield from (
                    (f"division_rules.{division}.{name}", no_use) for name in own if "handicap" in name
                )
        elif self.vacancy_handicap and not self.has_handicaps:
            yield "vacancy_handicap", "cannot be given while handicap_percent is 0, which is scratch"

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> Self:
        """Rules from any of the settings; raises InvalidRules with every fault."""
        if not values.keys() <= SETTINGS.keys():
            raise InvalidRules(dict(_faults(values)))
        return cls(**values)

    def to_dict(self) -> dict[str, Any]:
        """Every setting, as JSON values."""
        values: dict[str, Any] = _ALL_SETTINGS.dump_python(
            {name: getattr(self, name) for name in SETTINGS}, mode="json"
        )
        return values

    def on(self, terms: Terms) -> "Rules":
        """The season's rules as they hold in a week with these terms."""
        if terms == USUAL:
            return self
        games, scoring = terms.games or self.games_per_night, terms.scoring or self.scoring
        unusual = terms._replace(
            games=None if games == self.games_per_night else games,
            scoring=None if scoring == self.scoring else scoring,
        )
        return replace(self, games_per_night=games, scoring=scoring, terms=unusual)

    def for_division(self, division: str) -> "Rules":
        """The rules for a bowler of this division: these very ones, unless it has its own."""
        return self._by_division.get(name_key(division), self) if self.division_rules else self

    @cached_property
    def _by_division(self) -> dict[str, "Rules"]:
        return {
            name_key(division): replace(self, division_rules={}, vacancy_handicap=None, **own)
            for division, own in self.division_rules.items()
        }

    @cached_property
    def team_difference(self) -> bool:
        return self.handicap_mode == "team-difference"

    @cached_property
    def has_handicaps(self) -> bool:
        return any(each.handicap_percent for each in (self, *self._by_division.values()))

    @cached_property
    def has_own_handicaps(self) -> bool:
        """Whether a bowler has a handicap apart from any opponent."""
        return self.has_handicaps and not self.team_difference

    @cached_property
    def has_floor(self) -> bool:
        return any(each.average_floor for each in (self, *self._by_division.values()))

    @cached_property
    def has_individual_points(self) -> bool:
        return bool(self.individual_game_points or self.individual_series_points)

    @cached_property
    def has_bonus(self) -> bool:
        return bool(self.pinfall_points or self.pins_per_point)

    @cached_property
    def so_far(self) -> InUse:
        """What totals to date can hold, though a change of rules may have ended it."""
        now = InUse(self.has_bonus, self.has_individual_points, self.has_handicaps, self.has_own_handicaps)
        return InUse(*map(or_, now, self.previous.so_far)) if self.previous else now

    @cached_property
    def absentees_compete(self) -> bool:
        return self.absent_points in ("compete", "compete-or-team")

    @cached_property
    def absentees_follow_team(self) -> bool:
        """Whether the points of two opposite positions that are both away go with the teams' result."""
        return self.absent_points in ("team-winner", "compete-or-team")

    @cached_property
    def draws_for_byes(self) -> bool:
        return self.bye_opponent == DRAWN and not self.terms.playoff

    @cached_property
    def credits_forfeits(self) -> bool:
        return self.forfeit_pins == "averages" and self.terms.in_standings

    @cached_property
    def sets_series(self) -> bool:
        """Whether a night under these rules can set a high series."""
        return self.terms.in_averages and not self.terms.games

    @cached_property
    def points_on_offer(self) -> Decimal:
        """All that one team can win in a match, apart from any bonus."""
        team = self.game_points * self.games_per_night + self.series_points
        position = self.individual_game_points * self.games_per_night + self.individual_series_points
        return (team + position * self.team_size) * self.terms.points_factor


SETTINGS: Mapping[str, Setting] = {
    each.name: each.metadata["setting"] for each in fields(Rules) if each.metadata
}
_TYPES = {
    name: each.kind.type | None if each.default is None else each.kind.type for name, each in SETTINGS.items()
}
_ALL_SETTINGS: TypeAdapter[Any] = TypeAdapter(TypedDict("Settings", _TYPES))  # type: ignore[operator]


def usual_legal_lineup(team_size: int) -> int:
    return 1 if team_size <= 2 else 2 if team_size <= 4 else 3


def _faults(values: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for name, value in values.items():
        if name not in SETTINGS:
            close = get_close_matches(name[:40], SETTINGS, n=1)
            yield name, "unknown setting" + (f" (did you mean {close[0]}?)" if close else "")
        elif not SETTINGS[name].allows(value):
            yield name, f"must be {SETTINGS[name].kind.wanted}"


def _division_faults(by_division: Mapping[str, Mapping[str, Any]]) -> Iterator[tuple[str, str]]:
    seen: dict[str, str] = {}
    for division, own in by_division.items():
        path = f"division_rules.{division}"
        if not division or division != one_line(division):
            yield path, "must be a division’s name, with no spare spaces"
        elif (first := seen.setdefault(name_key(division), division)) != division:
            yield path, f"is the same division as {first}"
        for name in own.keys() - DIVISION_SETTINGS:
            yield f"{path}.{name}", f"a division can set only {', '.join(DIVISION_SETTINGS)}"
        allowed = {name: value for name, value in own.items() if name in DIVISION_SETTINGS}
        yield from ((f"{path}.{name}", fault) for name, fault in _faults(allowed))
