"""A bowler's nights, and the figures that they add up to."""

import datetime
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from leagues.rules.averages import InForce, Pinfall, counts_in_average, floor_of, in_force
from leagues.rules.facts import RegistrationFacts, carried_highs, night_of
from leagues.rules.match.results import MatchResult, Score, SideResult
from leagues.rules.points import ZERO
from leagues.rules.settings import Rules


class BowlerNight(NamedTuple):
    """One bowler's part in one match.

    `scores` includes absent, partial, extra and unfinished games; `totals` only those in the average.
    """

    week: int
    date: datetime.date
    match: MatchResult
    side: SideResult
    in_force: InForce
    scores: Sequence[Score]
    totals: Sequence[int]
    points: Decimal

    @property
    def series(self) -> int | None:
        """The night's total, or None unless every game of it counts and the night is of the usual length."""
        rules = self.match.rules
        return sum(self.totals) if len(self.totals) == rules.games_per_night and rules.sets_series else None


class BowlerFigures(NamedTuple):
    """A bowler's season through some week. `games`, `pins` and `points` include those carried in.

    `counted_pins` are `pins` with any floor on games applied.
    """

    bowler: RegistrationFacts
    games: int
    pins: int
    counted_pins: int
    next: InForce
    high_game: int | None
    high_series: int | None
    high_handicap_game: int | None
    high_handicap_series: int | None
    points: Decimal
    nights: Sequence[BowlerNight]

    @property
    def average(self) -> int | None:
        return self.pins // self.games if self.games else None

    @property
    def exact_average(self) -> Fraction | None:
        """The unrounded average, which lists are ranked by."""
        return Fraction(self.pins, self.games) if self.games else None

    @property
    def next_average(self) -> int | None:
        return self.next.average

    @property
    def next_handicap(self) -> int | None:
        return None if self.next.average is None else self.next.handicap


def nights_in(week: int, week_date: datetime.date, match: MatchResult) -> Iterator[tuple[int, BowlerNight]]:
    """The night of each player in this match, with their id."""
    date = night_of(week_date, match.facts.date)
    terms = match.rules.terms
    for side in match.sides:
        by_player: dict[int, list[Score]] = {}
        for row in (*(game.scores for game in side.games), side.extras):
            for score in row:
                if bowler := score.in_force.bowler:
                    by_player.setdefault(bowler.player, []).append(score)
        points = _individual_points(side) if match.rules.has_individual_points and terms.in_standings else {}
        for player, scores in by_player.items():
            counted = scores if terms.in_averages else ()
            totals = [score.score or 0 for score in counted if counts_in_average(score.game)]
            won = points.get(player, ZERO)
            yield player, BowlerNight(week, date, match, side, scores[0].in_force, scores, totals, won)


def _individual_points(side: SideResult) -> dict[int | None, Decimal]:
    """Each player's individual points.

    A position's series points go to whoever bowled most of its games, or to the first of equals.
    """
    points: dict[int | None, Decimal] = {}
    for contest in side.contests:
        if contest.position and (won := contest.won):
            if contest.game:
                player = side.games[contest.game - 1].scores[contest.position - 1].game.player
            else:
                scores = [game.scores[contest.position - 1] for game in side.games]
                bowled = [score for score in scores if score.bowling] or scores
                player = Counter(score.game.player for score in bowled).most_common(1)[0][0]
            points[player] = points.get(player, ZERO) + won
    return points


def pinfall_of(nights: Sequence[BowlerNight]) -> Pinfall:
    """One bowler's pins for the average in force. Each night keeps the floor of its own week."""
    totals = [total for night in nights for total in night.totals]
    lifted = sum(
        Pinfall.of(night.totals, floor_of(night.match.rules, bowler)).lifted
        for night in nights
        if night.match.rules.has_floor and (bowler := night.in_force.bowler)
    )
    return Pinfall(sum(totals), len(totals), lifted)


def figures(
    rules: Rules, bowler: RegistrationFacts, nights: Sequence[BowlerNight], next_date: datetime.date
) -> BowlerFigures:
    """A bowler's season figures. `rules` are those of the next night.

    A make-up bowled on or after `next_date` is in the figures, but not yet in the next average.
    """
    bowled = [night for night in nights if night.totals]
    series = [(pins, night) for night in bowled if (pins := night.series) is not None]
    totals = [total for night in bowled for total in night.totals]
    before_next = pinfall_of([night for night in bowled if night.date < next_date])
    season = pinfall_of(bowled)
    carried = carried_highs(bowler)

    def highest(key: str, scores: Iterable[int]) -> int | None:
        return max([carried[key], *scores] if key in carried else scores, default=None)

    return BowlerFigures(
        bowler=bowler,
        games=bowler.carried_games + season.games,
        pins=bowler.carried_pins + season.pins,
        counted_pins=bowler.carried_pins + season.pins + season.lifted,
        next=in_force(rules, bowler, before_next),
        high_game=highest("high_game", totals),
        high_series=highest("high_series", (pins for pins, _ in series)),
        high_handicap_game=highest(
            "high_handicap_game", (max(night.totals) + night.in_force.handicap for night in bowled)
        ),
        high_handicap_series=highest(
            "high_handicap_series",
            (pins + night.in_force.handicap * len(night.totals) for pins, night in series),
        ),
        points=sum((night.points for night in nights), bowler.carried_points),
        nights=nights,
    )
