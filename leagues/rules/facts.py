"""What is stored about a season. Everything else is worked out from these."""

import datetime
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from types import MappingProxyType
from typing import Any, Final, NamedTuple

from leagues.rules.playoffs.plan import Plan
from leagues.rules.points import ZERO
from leagues.rules.rulebook import Rulebook, RuleChange
from leagues.rules.settings import HIGHS, MAX_GAMES_A_NIGHT, MAX_SCORE, Rules
from leagues.rules.terms import USUAL, Terms

FRAMES: Final = 10

BOWLED: Final = "bowled"
ABSENT: Final = "absent"
VACANT: Final = "vacant"
PARTIAL: Final = "partial"
EXTRA: Final = "extra"
PACER: Final = "pacer"
INJURED: Final = "injured"
"""A score that was worked out for an injured bowler. It counts for the team, and in no average."""
DUMMY: Final = "dummy"
"""A vacancy with no handicap."""
BESIDE_LINEUP: Final = (EXTRA, PACER)
VACANCIES: Final = (VACANT, DUMMY)
AWAY: Final = (ABSENT, *VACANCIES)
"""The rules give these their score."""

TEAM_TOTALS: Final = ("won", "lost", "unearned", "games_won", "matches_won", "scratch_pins", "handicap_pins")
"""What a team adds up in a segment, and so can carry in."""


class RegistrationFacts(NamedTuple):
    """A player's place in one season. `player` and `team` are ids; `code` is the season file's id."""

    player: int
    code: str
    name: str
    entering_average: int | None = None
    carried_pins: int = 0
    carried_games: int = 0
    division: str = ""
    team: int | None = None
    position: int | None = None
    carried_high_game: int = 0
    carried_high_series: int = 0
    carried_high_handicap_game: int = 0
    carried_high_handicap_series: int = 0
    carried_points: Decimal = ZERO


class TeamFacts(NamedTuple):
    """Its carried totals are of the segment that the first week is in, and the earlier ones of any before.

    Its carried highs are the year's. The segment's own count only where there are earlier totals.
    """

    id: int
    number: int
    name: str
    carried_won: Decimal = ZERO
    carried_lost: Decimal = ZERO
    carried_unearned: Decimal = ZERO
    carried_scratch_pins: int = 0
    carried_handicap_pins: int = 0
    withdrawn_week: int | None = None
    division: str = ""
    seed: int | None = None
    carried_high_game: int = 0
    carried_high_series: int = 0
    carried_high_handicap_game: int = 0
    carried_high_handicap_series: int = 0
    carried_games_won: Decimal = ZERO
    carried_earlier_won: Decimal = ZERO
    carried_earlier_lost: Decimal = ZERO
    carried_earlier_unearned: Decimal = ZERO
    carried_earlier_scratch_pins: int = 0
    carried_earlier_handicap_pins: int = 0
    carried_earlier_games_won: Decimal = ZERO
    carried_segment_high_game: int = 0
    carried_segment_high_series: int = 0
    carried_segment_high_handicap_game: int = 0
    carried_segment_high_handicap_series: int = 0
    carried_matches_won: Decimal = ZERO
    carried_earlier_matches_won: Decimal = ZERO

    def is_withdrawn_by(self, week: int) -> bool:
        return bool(self.withdrawn_week and self.withdrawn_week <= week)


def carried_highs(holder: RegistrationFacts | TeamFacts, *, segment: bool = False) -> dict[str, int]:
    """The highs from before the season was kept here, by their keys in HIGHS. Only a team has a segment's."""
    prefix = "carried_segment_" if segment else "carried_"
    return {key: pins for key in HIGHS if (pins := getattr(holder, prefix + key))}


def most_carried_high(key: str, *, bowlers: int) -> int:
    """With handicap, a game can be twice the most that can be bowled."""
    return (
        bowlers * MAX_SCORE * (MAX_GAMES_A_NIGHT if "series" in key else 1) * (2 if "handicap" in key else 1)
    )


def carried_totals(team: TeamFacts, *, earlier: bool = False) -> dict[str, Any]:
    """Those that are not 0, by their names in TEAM_TOTALS: the first week's segment's, or those before it."""
    prefix = "carried_earlier_" if earlier else "carried_"
    return {name: total for name in TEAM_TOTALS if (total := getattr(team, prefix + name))}


def lacks_carried_matches(teams: Sequence[TeamFacts]) -> bool:
    """Whether points were carried in without the matches that they were won in."""
    return any(team.carried_won or team.carried_earlier_won for team in teams) and not any(
        team.carried_matches_won or team.carried_earlier_matches_won for team in teams
    )


def segments_before(teams: Iterable[TeamFacts], first_segment: int) -> int:
    """How many ended before the league moved here, as far as it carried them in.

    `first_segment` is the number that the first week has stored.
    """
    return max(first_segment - 1, 1) if any(carried_totals(team, earlier=True) for team in teams) else 0


def as_carried(figures: Mapping[str, object]) -> dict[str, Any]:
    """Figures such as highs, by the names of the fields that carry them in."""
    return {f"carried_{key}": figure for key, figure in figures.items()}


class Progress(NamedTuple):
    """A game bowled ball by ball: the score through each finished frame, and with every ball so far.

    A bonus counts as far as it has been bowled. A partial game lists only the frames really bowled.
    """

    frames: tuple[int, ...]
    score: int


class GameFacts(NamedTuple):
    """One position's game. `total` is None until it is finished, and for absent and vacant games.

    `replaces` is the regular whose place in the lineup it takes, where that is known.
    """

    position: int
    number: int
    player: int | None
    status: str = BOWLED
    total: int | None = None
    substitute: bool = False
    first_frame: int = 1
    last_frame: int = FRAMES
    id: int = 0
    replaces: int | None = None
    progress: Progress | None = None

    @property
    def frames_missed(self) -> int:
        return FRAMES - (self.last_frame - self.first_frame + 1)


class Override(NamedTuple):
    handicap: int
    reason: str


class SideFacts(NamedTuple):
    """A team in a match. `games` are its lineup's, and `extras` those bowled beside it.

    `handicap_overrides` is by player id. `tie_break` orders teams that are level in a playoff, from 1.
    `roster` is the team's as it was then, and None unless that has changed since.
    """

    id: int
    team: TeamFacts
    games: Sequence[GameFacts] = ()
    forfeit: bool = False
    points_override: Decimal | None = None
    points_reason: str = ""
    handicap_overrides: Mapping[int, Override] = MappingProxyType({})
    extras: Sequence[GameFacts] = ()
    tie_break: int | None = None
    roster: Sequence[int] | None = None

    @property
    def has_bowled(self) -> bool:
        return any(game.total is not None or game.progress for game in self.games)


class MatchFacts(NamedTuple):
    """Two sides, or one for a bye. `date` is None when it is bowled on its week's date.

    In a playoff, it may be `for_place`: its winner's final place.
    """

    id: int
    lane: int
    sides: Sequence[SideFacts]
    date: datetime.date | None = None
    postponed: bool = False
    closed: bool = False
    for_place: int | None = None

    @property
    def games(self) -> list[GameFacts]:
        return [game for side in self.sides for games in (side.games, side.extras) for game in games]


class WeekFacts(NamedTuple):
    id: int
    number: int
    date: datetime.date
    matches: Sequence[MatchFacts] = ()
    segment: int = 1
    position_round: bool = False
    closed: bool = False
    called_off: Sequence[datetime.date] = ()
    terms: Terms = USUAL


class SeasonFacts(NamedTuple):
    """`today` is the league's date. It decides no score, only which week the season has reached.

    `rules` are those that the season began with. For any week's, ask its `rulebook`.
    """

    rules: Rules
    teams: Sequence[TeamFacts]
    registrations: Sequence[RegistrationFacts]
    weeks: Sequence[WeekFacts]
    today: datetime.date = datetime.date.max
    playoffs: Plan | None = None
    rule_changes: tuple[RuleChange, ...] = ()

    @property
    def rulebook(self) -> Rulebook:
        return Rulebook(self.rules, self.rule_changes)

    @property
    def first_segment(self) -> int:
        """The number that the first week has stored."""
        return min(self.weeks, key=lambda week: week.number).segment if self.weeks else 1

    @property
    def earlier_segments(self) -> int:
        return segments_before(self.teams, self.first_segment)


def rosters_of(facts: SeasonFacts) -> dict[int, list[int]]:
    """Each team's players in order, by id."""
    rosters: dict[int, list[int]] = {team.id: [] for team in facts.teams}
    for bowler in sorted(facts.registrations, key=lambda bowler: bowler.position or 0):
        if bowler.team in rosters:
            rosters[bowler.team].append(bowler.player)
    return rosters


def night_of(week_date: datetime.date, match_date: datetime.date | None) -> datetime.date:
    """The date a match's games count for: a pre-bowl counts in its week, a make-up on its own date."""
    return max(week_date, match_date or week_date)
