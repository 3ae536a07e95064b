"""What a scored match looks like. Results are cached and shared, so readers never change them."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Final, NamedTuple

from leagues.errors import Missing
from leagues.rules.averages import InForce
from leagues.rules.facts import (
    ABSENT,
    BOWLED,
    DUMMY,
    INJURED,
    PARTIAL,
    VACANCIES,
    VACANT,
    GameFacts,
    MatchFacts,
    SideFacts,
    TeamFacts,
)
from leagues.rules.points import ZERO, format_points
from leagues.rules.settings import Rules

# The state of a match.
NOT_BEGUN: Final = "not begun"
UNDER_WAY: Final = "under way"
FINISHED: Final = "finished"

# The outcome of a contest.
WON: Final = "won"
LOST: Final = "lost"
TIED: Final = "tied"
UNEARNED: Final = "unearned"

# How a contest was decided.
HEAD_TO_HEAD: Final = "head to head"
TARGET: Final = "target"
AWARDED: Final = "awarded"
FORFEITED: Final = "forfeited"
DID_NOT_BOWL: Final = "did not bowl"
WITH_THE_TEAM: Final = "with the team"


class Score(NamedTuple):
    """One position's game. `score` is scratch, and None until final; `handicap` goes into the team's."""

    game: GameFacts
    in_force: InForce
    score: int | None
    handicap: int

    @property
    def bowling(self) -> bool:
        return self.game.status in (BOWLED, PARTIAL, INJURED)

    @property
    def name(self) -> str:
        if self.in_force.bowler:
            return self.in_force.bowler.name
        return "Vacant" if self.game.status in VACANCIES else f"Position {self.game.position}"

    @property
    def text(self) -> str:
        """The score as a recap prints it: 187, or with its letter, such as a153 for absent."""
        mark = {ABSENT: "a", VACANT: "v", DUMMY: "d", INJURED: "i", PARTIAL: "p"}.get(self.game.status, "")
        return "" if self.score is None else f"{mark}{self.score}"


@dataclass(slots=True)
class TeamGame:
    """One side's game, with a score for every position; `scratch` adds up the final ones.

    It is `final` when this side has nothing left to bowl in it, and `settled` when both have not.
    """

    number: int
    scores: Sequence[Score]
    scratch: int
    handicap: int
    average: int
    final: bool
    forfeited: bool
    settled: bool = False

    @property
    def total(self) -> int:
        return self.scratch + self.handicap

    @property
    def counts(self) -> bool:
        """Whether it adds to the team's pins."""
        return self.settled and self.final and not self.forfeited


class Contest(NamedTuple):
    """Points at stake, as one side sees them. `game` is None for the series, `position` for the team.

    Head to head, `total` and `against` include handicap; against a target they are scratch.
    """

    game: int | None
    position: int | None
    points: Decimal
    outcome: str
    how: str
    total: int = 0
    against: int = 0

    @property
    def won(self) -> Decimal:
        return self.points if self.outcome == WON else self.points / 2 if self.outcome == TIED else ZERO


class Points(NamedTuple):
    won: Decimal = ZERO
    lost: Decimal = ZERO
    unearned: Decimal = ZERO


class ExtraRow(NamedTuple):
    """One bowler's games beside a lineup, with None for each that they did not bowl."""

    player: int
    first: Score
    scores: Sequence[Score | None]


class Credit(NamedTuple):
    """The averages and handicaps that a team is given as pins, in all, for so many forfeited games."""

    games: int = 0
    scratch: int = 0
    handicap: int = 0


NO_CREDIT: Final = Credit()


class Drawn(NamedTuple):
    """The team whose games a bye is bowled against, and the `lot` that drew it."""

    team: TeamFacts
    match_id: int
    games: Sequence[TeamGame]
    lot: str


@dataclass(slots=True)
class SideResult:
    """One team's part in a match.

    `contests` holds those that are decided; `points` is their sum, or the secretary's override.
    `extras` were bowled beside the lineup. `credit` goes into the standings, and nowhere else.
    """

    rules: Rules
    facts: SideFacts
    games: Sequence[TeamGame]
    contests: Sequence[Contest]
    points: Points
    extras: Sequence[Score] = ()
    credit: Credit = NO_CREDIT

    @property
    def team(self) -> TeamFacts:
        return self.facts.team

    @property
    def positions(self) -> list[tuple[Score, ...]]:
        """The rows of a recap: each position's scores, game by game."""
        return list(zip(*(game.scores for game in self.games), strict=True))

    @property
    def extra_rows(self) -> list[ExtraRow]:
        rows: dict[int, dict[int, Score]] = {}
        for score in sorted(self.extras, key=lambda score: (score.game.position, score.game.number)):
            rows.setdefault(score.game.player or 0, {})[score.game.number] = score
        return [
            ExtraRow(player, own[min(own)], [own.get(game.number) for game in self.games])
            for player, own in rows.items()
        ]

    @property
    def scratch_pins(self) -> int:
        return sum(game.scratch for game in self.games if game.counts)

    @property
    def handicap_pins(self) -> int:
        """Pins plus handicap."""
        return sum(game.total for game in self.games if game.counts)

    @property
    def has_pins(self) -> bool:
        return any(game.counts for game in self.games)

    @property
    def is_final(self) -> bool:
        """Whether it has nothing left to bowl."""
        return all(game.final for game in self.games)

    @property
    def has_points_decided(self) -> bool:
        return bool(self.contests) or any(self.points)

    @property
    def match_won(self) -> Decimal:
        """1 for more than half of the points on offer, and ½ for exactly half."""
        won, half = self.points.won, self.rules.points_on_offer / 2
        return Decimal(1) if won > half else Decimal("0.5") if 0 < won == half else ZERO

    @property
    def result_text(self) -> str:
        """The figure that its match is decided on: points, or in some playoffs pins."""
        return f"{self.handicap_pins:,}" if self.rules.terms.is_on_pins else format_points(self.points.won)

    def contest(self, game: int | None = None, position: int | None = None) -> Contest | None:
        """A decided contest: by default the team's series."""
        return next((each for each in self.contests if (each.game, each.position) == (game, position)), None)


@dataclass(slots=True)
class MatchResult:
    rules: Rules
    facts: MatchFacts
    sides: Sequence[SideResult]
    state: str
    drawn: Drawn | None = None

    @property
    def finished(self) -> bool:
        return self.state == FINISHED

    @property
    def is_over(self) -> bool:
        """Whether it waits for no more scores: it is finished, or was closed without them."""
        return self.finished or self.facts.closed

    @property
    def has_result(self) -> bool:
        """Whether any game is finished or any point decided. Balls in unfinished games are no result."""
        return any(
            side.has_points_decided or any(game.total is not None for game in side.facts.games)
            for side in self.sides
        )

    @property
    def has_entries(self) -> bool:
        """Whether anything has been entered for it beyond its lineups and who is absent from them."""
        is_marked = any(game.status not in (BOWLED, VACANT, ABSENT) for game in self.facts.games)
        is_overridden = any(side.facts.handicap_overrides for side in self.sides)
        return self.state != NOT_BEGUN or self.facts.closed or is_marked or is_overridden

    @property
    def bye(self) -> bool:
        return len(self.sides) == 1

    @property
    def postponed(self) -> bool:
        """Whether it is marked as postponed, and is still to be made up."""
        return self.facts.postponed and not self.is_over

    @property
    def title(self) -> str:
        return " v ".join(side.team.name for side in self.sides) + " (bye)" * (
            self.bye and not self.rules.terms.is_on_pins
        )

    def side(self, side_id: int) -> SideResult:
        for side in self.sides:
            if side.facts.id == side_id:
                return side
        raise Missing(side_id)

    def opponent(self, side: SideResult) -> SideResult | None:
        return next((other for other in self.sides if other.team.id != side.team.id), None)

    def game_against(self, side: SideResult, number: int) -> TeamGame | None:
        """The game that a side's is judged against: its opponent's, or a drawn team's."""
        other = self.drawn or self.opponent(side)
        return other.games[number - 1] if other else None

    @property
    def missing(self) -> list[str]:
        """What has to be entered before the match is finished, in words."""
        if self.finished:
            return []
        lines = [line for side in self.sides for line in _missing(side)]
        if self.drawn and not all(game.final for game in self.drawn.games):
            lines.append(f"{self.drawn.team.name}: its own match, as it was drawn for the bye")
        return lines


def _missing(side: SideResult) -> list[str]:
    if side.facts.forfeit:
        return []
    if not side.facts.games:
        return [f"{side.team.name}: no lineup"]
    games: dict[tuple[int, str], list[str]] = {}
    for scores in side.positions:
        for score in scores:
            if score.score is None:
                games.setdefault((score.game.position, score.name), []).append(str(score.game.number))
    return [
        f"{side.team.name}: {name}, {'games' if len(numbers) > 1 else 'game'} {', '.join(numbers)}"
        for (_, name), numbers in games.items()
    ]
