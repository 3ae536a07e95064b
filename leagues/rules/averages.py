"""The average in force for a night, and the handicap and absent score that follow from it."""

from collections.abc import Iterable
from typing import Final, NamedTuple

from leagues.rules.facts import BOWLED, FRAMES, GameFacts, MatchFacts, Override, RegistrationFacts
from leagues.rules.settings import Rules

Tally = tuple[int, int]
"""Pins and games."""
NO_GAMES: Final[Tally] = (0, 0)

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
        """A bowler who has yet to finish a first game."""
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
    rules: Rules, bowler: RegistrationFacts, earlier: Tally = NO_GAMES, tonight: Tally = NO_GAMES
) -> InForce:
    """`earlier` is what was bowled on earlier nights; pins and games carried in are added here."""
    pins, games = earlier[0] + bowler.carried_pins, earlier[1] + bowler.carried_games
    entering = bowler.entering_average
    if entering is not None and games < rules.entering_average_games:
        return InForce(bowler, entering, entering, handicap_for(rules, entering), ENTERING, pins, games)
    source = SEASON
    if entering is None and games < rules.new_bowler_games:
        pins, games, source = pins + tonight[0], games + tonight[1], TONIGHT
    if not games:
        return without_average(rules, bowler)
    average = pins // games
    return InForce(bowler, average, average, handicap_for(rules, average), source, pins, games)


def counts_in_average(game: GameFacts) -> bool:
    return game.status == BOWLED and game.total is not None


def tally(matches: Iterable[MatchFacts]) -> dict[int, Tally]:
    """Each player's pins and games in these matches that count in an average."""
    tallies: dict[int, Tally] = {}
    for match in matches:
        for side in match.sides:
            for game in side.games:
                player, total = game.player, game.total
                if total is not None and player is not None and game.status == BOWLED:
                    pins, games = tallies.get(player, NO_GAMES)
                    tallies[player] = (pins + total, games + 1)
    return tallies
