"""Which games count in an average, the average in force, and the handicap and absent score that follow."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from typing import Final, NamedTuple, Self

from leagues.rules.facts import BOWLED, EXTRA, FRAMES, GameFacts, Override, RegistrationFacts
from leagues.rules.settings import Rules


class Pinfall(NamedTuple):
    """Pins, and the games that they took. A floor on games adds `lifted` for the average in force."""

    pins: int = 0
    games: int = 0
    lifted: int = 0

    @classmethod
    def of(cls, totals: Collection[int], floor: int = 0) -> Self:
        lifted = sum(floor - total for total in totals if total < floor) if floor else 0
        return cls(sum(totals), len(totals), lifted)

    @classmethod
    def total(cls, parts: Iterable["Pinfall"]) -> "Pinfall":
        return reduce(Pinfall.plus, parts, cls())

    def plus(self, other: "Pinfall") -> "Pinfall":
        return Pinfall(self.pins + other.pins, self.games + other.games, self.lifted + other.lifted)

    @property
    def average(self) -> int | None:
        return self.pins // self.games if self.games else None


NO_GAMES: Final = Pinfall()

# Where an average in force comes from.
ENTERING: Final = "entering"
TONIGHT: Final = "tonight"
SEASON: Final = "season"
VACANCY: Final = "vacancy"
NO_AVERAGE: Final = "none"


class InForce(NamedTuple):
    """What holds for one bowler's night, or for a vacancy, whose `bowler` is None.

    `basis` is the average, or the vacancy score when there is none. `pins` and `games` are those
    behind the average; with an entering average, those bowled so far. `pins` includes what a floor `lifted`.
    `true_average` is given only where the absent score comes from it instead.
    """

    bowler: RegistrationFacts | None
    average: int | None
    basis: int
    handicap: int
    source: str
    pins: int = 0
    games: int = 0
    lifted: int = 0
    provisional: bool = False
    override: Override | None = None
    true_average: int | None = None

    @property
    def own_average(self) -> int | None:
        """The average, unless the vacancy score stands in for it."""
        return None if self.source == VACANCY else self.average

    @property
    def absent_average(self) -> int | None:
        """What an absent score comes from."""
        return self.own_average if self.true_average is None else self.true_average

    @property
    def new(self) -> bool:
        """Whether this is a bowler who has yet to finish a first game."""
        return self.bowler is not None and self.average is None


def percent_of(rules: Rules, gap: int) -> int:
    """The handicap percent of so many pins, rounded as the league does. Either sign rounds alike."""
    hundredths: int | Fraction = abs(gap) * rules.handicap_percent
    pins = (hundredths + (50 if rules.handicap_rounding == "nearest" else 0)) // 100
    return pins if gap >= 0 else -pins


def handicap_for(rules: Rules, average: int) -> int:
    gap = rules.handicap_basis - average
    handicap = percent_of(rules, gap) if gap > 0 or rules.handicap_negative else 0
    return handicap if rules.handicap_max is None else min(handicap, rules.handicap_max)


def difference_handicap(rules: Rules, own: int, other: int) -> int:
    """What the lower of two averages, or sums of averages, is given in a team-difference league."""
    return percent_of(rules, max(other - own, 0))


def absent_score(rules: Rules, average: int | None) -> int:
    if average is None:
        return rules.vacancy_score
    if rules.absent_score is not None:
        return rules.absent_score
    if rules.absent_penalty_unit == "percent":
        return average * (100 - rules.absent_penalty) // 100
    return max(average - rules.absent_penalty, 0)


def missed_frames_score(rules: Rules, average: int | None, frames: int) -> int:
    return absent_score(rules, average) * frames // FRAMES


def without_average(rules: Rules, bowler: RegistrationFacts | None = None) -> InForce:
    fixed = rules.vacancy_handicap
    handicap = handicap_for(rules, rules.vacancy_score) if fixed is None else fixed
    return InForce(bowler, None, rules.vacancy_score, handicap, NO_AVERAGE)


def full_lineup(rules: Rules, roster: Sequence[InForce]) -> list[InForce]:
    """The top of a roster, with vacancies where it is short."""
    return [*roster, *[without_average(rules)] * rules.team_size][: rules.team_size]


def in_force(
    rules: Rules, bowler: RegistrationFacts, earlier: Pinfall = NO_GAMES, tonight: Pinfall = NO_GAMES
) -> InForce:
    """The average and handicap for a night. `earlier` leaves out what was carried in, which is added here."""
    own, entering = rules.for_division(bowler.division), bowler.entering_average
    source, so_far = SEASON, earlier.games + bowler.carried_games
    if entering is None and so_far < rules.vacancy_average_games:
        return without_average(rules, bowler)._replace(
            average=rules.vacancy_score, source=VACANCY, games=so_far
        )
    if entering is None and so_far < rules.new_bowler_games:
        earlier, source = earlier.plus(tonight), TONIGHT
    pins, games = earlier.pins + earlier.lifted + bowler.carried_pins, earlier.games + bowler.carried_games
    if entering is not None and games < rules.entering_average_games:
        return InForce(bowler, entering, entering, handicap_for(own, entering), ENTERING, pins, games)
    if not games:
        return without_average(rules, bowler)
    average, true_average = pins // games, None
    if entering is not None and rules.drop_limit is not None and average < entering - rules.drop_limit:
        average = entering - rules.drop_limit
        true_average = (pins - earlier.lifted) // games if rules.absent_true_average else None
    handicap = handicap_for(own, average)
    return InForce(
        bowler, average, average, handicap, source, pins, games, earlier.lifted, true_average=true_average
    )


def floor_of(rules: Rules, bowler: RegistrationFacts) -> int:
    return rules.for_division(bowler.division).average_floor


def counts_in_average(game: GameFacts) -> bool:
    """Whether a league game is in its bowler's average, highs and statistics, if its week's games are."""
    return game.total is not None and game.status in (BOWLED, EXTRA)


def tally(
    games: Iterable[GameFacts], rules: Rules, registrations: Mapping[int, RegistrationFacts]
) -> dict[int, Pinfall]:
    """Each player's pinfall over those of these games that count."""
    totals: defaultdict[int, list[int]] = defaultdict(list)
    for game in filter(counts_in_average, games):
        totals[game.player or 0].append(game.total or 0)
    if not rules.has_floor:
        return {player: Pinfall(sum(own), len(own)) for player, own in totals.items()}
    return {player: Pinfall.of(own, floor_of(rules, registrations[player])) for player, own in totals.items()}
