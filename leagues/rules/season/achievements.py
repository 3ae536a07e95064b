"""What a bowler did on a night that deserves a mention."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from leagues.rules.averages import ENTERING, SEASON
from leagues.rules.careers import USUAL_SERIES
from leagues.rules.facts import RegistrationFacts
from leagues.rules.season.bowlers import BowlerNight
from leagues.rules.settings import MAX_SCORE, Rules

GAMES_BEFORE_A_BEST = 9
GAMES_BEFORE_A_RARE_BEST = 60
RARE_ONE_IN = 50


class Bests(NamedTuple):
    """A bowler's games so far, and their highs. `series` is one of `series_length` games."""

    games: int = 0
    game: int = 0
    series: int = 0
    series_length: int = 0

    def plus(self, later: "Bests") -> "Bests":
        """Series compete only with those of the same length."""
        series = max(self.series, later.series) if self.series_length == later.series_length else later.series
        return Bests(self.games + later.games, max(self.game, later.game), series, later.series_length)


class Achievement(NamedTuple):
    """`rank` orders the titles, the grandest first."""

    rank: tuple[int, int]
    title: str
    figure: int
    night: BowlerNight


def bests_of(rules: Rules, bowler: RegistrationFacts, nights: Sequence[BowlerNight]) -> Bests:
    totals = [total for night in nights for total in night.totals]
    series = max([bowler.carried_high_series, *(night.series or 0 for night in nights)])
    # Games carried in count toward a personal best only if their high came with them.
    games = len(totals) + (bowler.carried_games if bowler.carried_high_game else 0)
    return Bests(games, max([bowler.carried_high_game, *totals]), series, rules.games_per_night)


def series_thresholds(rules: Rules) -> list[int]:
    """The settings are for three games, so another length needs as much a game."""
    return [-(-pins * rules.games_per_night // USUAL_SERIES) for pins in rules.honour_series]


def achievements(
    rules: Rules,
    nights: Sequence[BowlerNight],
    earlier: Bests,
    week: int | None = None,
    games_before_a_best: int = GAMES_BEFORE_A_BEST,
) -> list[Achievement]:
    """One bowler's, night by night, or only that week's by these `rules`. `earlier` is of past seasons."""
    found: list[Achievement] = []
    in_order = sorted(nights, key=lambda night: night.date)
    for at, night in enumerate(in_order):
        if (
            week in (None, night.week)
            and night.match.rules.achievements
            and (bowler := night.in_force.bowler)
        ):
            bests = earlier.plus(bests_of(rules, bowler, in_order[:at]))
            own = rules if week else night.match.rules
            found += sorted(_of_night(own, night, bests, games_before_a_best), key=lambda each: each.rank)
    return found


def _of_night(
    rules: Rules, night: BowlerNight, bests: Bests, games_before_a_best: int
) -> Iterator[Achievement]:
    totals, series, held = night.totals, night.series or 0, night.in_force
    for total in totals:
        if reached := max((pins for pins in rules.honour_games if total >= pins), default=0):
            title = "Perfect game" if reached == MAX_SCORE else f"{reached} game"
            yield Achievement((0 if reached == MAX_SCORE else 2, -reached), title, total, night)
        over = rules.honour_over_average
        if over and held.source in (ENTERING, SEASON) and total >= held.basis + over:
            yield Achievement((3, 0), f"{over} over average", total, night)
    reached = max((pins for pins in series_thresholds(rules) if series >= pins), default=0)
    if reached and len(totals) > 1:
        yield Achievement((1, -reached), f"{reached} series", series, night)
    for total in {first for at, first in enumerate(totals) if list(totals[at : at + 3]) == [first] * 3}:
        yield Achievement((4, 0), "Triplicate", total, night)
    if bests.games >= games_before_a_best:
        if max(totals, default=0) > bests.game:
            yield Achievement((5, 0), "Personal best game", max(totals), night)
        if series > bests.series > 0 and len(totals) > 1:
            yield Achievement((6, 0), "Personal best series", series, night)
