"""Which games count in an average, the average in force, and the handicap and absent score that follow."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import reduce
from typing import Final, NamedTuple, Self

from leagues.rules.facts import BOWLED, FRAMES, GameFacts, Override, RegistrationFacts
from leagues.rules.settings import Rules


class Pinfall(NamedTuple):
    """Pins, and the games that they took."""

    pins: int = 0
    games: int = 0

    @classmethod
    def of(cls, totals: Collection[int]) -> Self:
        return cls(sum(totals), len(totals))

    @classmethod
    def total(cls, parts: Iterable["Pinfall"]) -> "Pinfall":
        return reduce(Pinfall.plus, parts, cls())

    def plus(self, other: "Pinfall") -> "Pinfall":
        return Pinfall(self.pins + other.pins, self.games + other.games)

    @property
    def average(self) -> int | None:
        return self.pins // self.games if self.games else None


NO_GAMES: Final = Pinfall()

# Where an average in force comes from.
ENTERING: Final = "entering"
TONIGHT: Final = "tonight"
SEASON: Final = "season"
NO_AVERAGE: Final = "none"


class InForce(NamedTuple):
    """What holds for one bowler's night, or for a vacancy, whose `bowler` is None.

    `basis` is the average, or the vacancy score when there is none. `pins` and `games` are those
    behind the average; with an entering average, those bowled so far.
    """

    bowler: RegistrationFacts | None
    average: int | None
    basis: int
    handicap: int
    source: str
    pins: int = 0
    games: int = 0
    provisional: bool = False
    override: Override | None = None

    @property
    def new(self) -> bool:
        """Whether this is a bowler who has yet to finish a first game."""
        return self.bowler is not None and self.average is None


def handicap_for(rules: Rules, average: int) -> int:
    gap = rules.handicap_basis - average
    if gap < 0:
        return -(-gap * rules.handicap_percent // 100) if rules.handicap_negative else 0
    handicap = gap * rules.handicap_percent // 100
    return handicap if rules.handicap_max is None else min(handicap, rules.handicap_max)


def difference_handicap(rules: Rules, own: int, other: int) -> int:
    """What the lower of two averages, or sums of averages, is given in a team-difference league."""
    return max(other - own, 0) * rules.handicap_percent // 100


def absent_score(rules: Rules, average: int | None) -> int:
    if average is None:
        return rules.vacancy_score
    if rules.absent_penalty_unit == "percent":
        return average * (100 - rules.absent_penalty) // 100
    return max(average - rules.absent_penalty, 0)


def missed_frames_score(rules: Rules, average: int | None, frames: int) -> int:
    return absent_score(rules, average) * frames // FRAMES


def without_average(rules: Rules, bowler: RegistrationFacts | None = None) -> InForce:
    return InForce(bowler, None, rules.vacancy_score, handicap_for(rules, rules.vacancy_score), NO_AVERAGE)


def in_force(
    rules: Rules, bowler: RegistrationFacts, earlier: Pinfall = NO_GAMES, tonight: Pinfall = NO_GAMES
) -> InForce:
    """The average and handicap for a night. `earlier` leaves out what was carried in, which is added here."""
    pins, games = earlier.pins + bowler.carried_pins, earlier.games + bowler.carried_games
    entering = bowler.entering_average
    if entering is not None and games < rules.entering_average_games:
        return InForce(bowler, entering, entering, handicap_for(rules, entering), ENTERING, pins, games)
    source = SEASON
    if entering is None and games < rules.new_bowler_games:
        pins, games, source = pins + tonight.pins, games + tonight.games, TONIGHT
    if not games:
        return without_average(rules, bowler)
    average = pins // games
    return InForce(bowler, average, average, handicap_for(rules, average), source, pins, games)


def counts_in_average(game: GameFacts) -> bool:
    """Whether a league game is in its bowler's average, highs and statistics. Nothing else decides this."""
    return game.status == BOWLED and game.total is not None


def tally(games: Iterable[GameFacts]) -> dict[int, Pinfall]:
    """Each player's pinfall over those of these games that count."""
    totals: defaultdict[int, list[int]] = defaultdict(list)
    for game in filter(counts_in_average, games):
        totals[game.player or 0].append(game.total or 0)
    return {player: Pinfall(sum(own), len(own)) for player, own in totals.items()}
