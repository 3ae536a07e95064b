"""Team totals, and their order."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple, Self

from leagues.rules.divisions import by_division
from leagues.rules.facts import TeamFacts, carried_highs, carried_totals
from leagues.rules.match.results import TIED, WON, SideResult
from leagues.rules.points import ZERO
from leagues.rules.settings import Rules

_GAMES_WON = {WON: Decimal(1), TIED: Decimal("0.5")}

Merit = tuple[Fraction | Decimal | float, ...]


class Standing(NamedTuple):
    """A team's line in the standings. `handicap_pins` and the handicap highs are pins plus handicap."""

    team: TeamFacts
    place: int = 0
    won: Decimal = ZERO
    lost: Decimal = ZERO
    unearned: Decimal = ZERO
    bonus: Decimal = ZERO
    games_won: Decimal = ZERO
    matches_won: Decimal = ZERO
    games: int = 0
    scratch_pins: int = 0
    handicap_pins: int = 0
    high_game: int | None = None
    high_series: int | None = None
    high_handicap_game: int | None = None
    high_handicap_series: int | None = None
    division_place: int | None = None

    @classmethod
    def carried_in(cls, team: TeamFacts, *, segment: bool) -> Self:
        """Its line before the first week: for that week's segment, or for the year to date."""
        totals, earlier = carried_totals(team), carried_totals(team, earlier=True)
        if not segment:
            totals = {name: totals.get(name, 0) + earlier.get(name, 0) for name in totals | earlier}
        if not (segment and earlier):
            totals |= carried_highs(team)
        elif totals:
            totals |= carried_highs(team, segment=True)
        return cls(team, **totals)

    @property
    def points(self) -> Decimal:
        return self.won + self.bonus

    @property
    def contested(self) -> Decimal:
        return self.won + self.lost + self.unearned

    @property
    def win_percent(self) -> Decimal | None:
        """The percentage of points won, from 0 to 100, unrounded."""
        return 100 * self.won / self.contested if self.contested else None

    @property
    def table_place(self) -> int:
        """Its place in its division if it has one, and else in the league."""
        return self.division_place or self.place

    def after(self, side: SideResult, bonus: Decimal = ZERO) -> "Standing":
        """This line with one more match in it."""
        rules = side.rules
        counted = [game for game in side.games if game.counts]
        scratch = [game.scratch for game in counted]
        totals = [game.scratch + game.handicap for game in counted]
        high_game, high_handicap_game = self.high_game, self.high_handicap_game
        high_series, high_handicap_series = self.high_series, self.high_handicap_series
        if rules.terms.in_averages:
            high_game = _highest(high_game, scratch)
            high_handicap_game = _highest(high_handicap_game, totals)
        if rules.sets_series and len(counted) == len(side.games):
            high_series = _highest(high_series, [sum(scratch)])
            high_handicap_series = _highest(high_handicap_series, [sum(totals)])
        if not rules.terms.in_standings:
            return self._replace(
                high_game=high_game,
                high_series=high_series,
                high_handicap_game=high_handicap_game,
                high_handicap_series=high_handicap_series,
            )
        games_won = self.games_won
        for contest in side.contests:
            if contest.game and not contest.position:
                games_won += _GAMES_WON.get(contest.outcome, ZERO)
        return Standing(
            self.team,
            self.place,
            self.won + side.points.won,
            self.lost + side.points.lost,
            self.unearned + side.points.unearned,
            self.bonus + bonus,
            games_won,
            self.matches_won + side.match_won,
            self.games + len(counted),
            self.scratch_pins + sum(scratch) + side.credit.scratch,
            self.handicap_pins + sum(totals) + side.credit.scratch + side.credit.handicap,
            high_game,
            high_series,
            high_handicap_game,
            high_handicap_series,
        )


def _highest(so_far: int | None, scores: list[int]) -> int | None:
    return max(scores if so_far is None else [so_far, *scores], default=None)


def merit(rules: Rules, line: Standing) -> Merit:
    """What teams are ranked by, the weightiest first."""
    figures = (line.points, *(getattr(line, name) for name in rules.tie_breaks))
    if rules.rank_by == "percent":
        return Fraction(line.won) / Fraction(line.contested or 1), *figures
    return figures


def places(merits: Sequence[object]) -> list[int]:
    """The places of things that are in order. Those that are level share one: 1, 2, 2, 4."""
    found: list[int] = []
    for at, each in enumerate(merits):
        found.append(found[-1] if at and each == merits[at - 1] else at + 1)
    return found


def rank(rules: Rules, lines: Iterable[Standing]) -> list[Standing]:
    """The lines in order, with places. Teams that no tie-break parts are listed by number."""
    by_number = sorted(lines, key=lambda line: line.team.number)
    ordered = sorted(by_number, key=lambda line: merit(rules, line), reverse=True)
    overall = places([merit(rules, line) for line in ordered])
    ranked = [line._replace(place=place) for line, place in zip(ordered, overall, strict=True)]
    within = {
        line.team.id: place
        for division, own in team_divisions(ranked).items()
        if division
        for line, place in zip(own, places([line.place for line in own]), strict=True)
    }
    return [line._replace(division_place=within.get(line.team.id)) for line in ranked] if within else ranked


def team_divisions(lines: Iterable[Standing]) -> dict[str, list[Standing]]:
    return by_division(lines, lambda line: line.team.division)
