"""Team totals, and their order."""

from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple, Self

from leagues.rules.facts import TeamFacts
from leagues.rules.points import ZERO
from leagues.rules.results import TIED, WON, SideResult
from leagues.rules.settings import Rules

_GAMES_WON = {WON: Decimal(1), TIED: Decimal("0.5")}


class Standing(NamedTuple):
    """A team's line in the standings. `handicap_pins` and the handicap highs are pins plus handicap."""

    team: TeamFacts
    place: int = 0
    won: Decimal = ZERO
    lost: Decimal = ZERO
    unearned: Decimal = ZERO
    games_won: Decimal = ZERO
    games: int = 0
    scratch_pins: int = 0
    handicap_pins: int = 0
    high_game: int | None = None
    high_series: int | None = None
    high_handicap_game: int | None = None
    high_handicap_series: int | None = None

    @classmethod
    def carried_in(cls, team: TeamFacts) -> Self:
        return cls(
            team,
            won=team.carried_won,
            lost=team.carried_lost,
            unearned=team.carried_unearned,
            scratch_pins=team.carried_scratch_pins,
            handicap_pins=team.carried_handicap_pins,
        )

    @property
    def win_percent(self) -> Decimal | None:
        """The percentage of points won, from 0 to 100, unrounded."""
        contested = self.won + self.lost + self.unearned
        return 100 * self.won / contested if contested else None

    def after(self, side: SideResult) -> "Standing":
        """This line with one more match in it."""
        counted = [game for game in side.games if game.counts]
        scratch = [game.scratch for game in counted]
        totals = [game.scratch + game.handicap for game in counted]
        whole = len(counted) == len(side.games)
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
            games_won,
            self.games + len(counted),
            self.scratch_pins + sum(scratch),
            self.handicap_pins + sum(totals),
            _highest(self.high_game, scratch),
            _highest(self.high_series, [sum(scratch)]) if whole else self.high_series,
            _highest(self.high_handicap_game, totals),
            _highest(self.high_handicap_series, [sum(totals)]) if whole else self.high_handicap_series,
        )


def _highest(so_far: int | None, scores: list[int]) -> int | None:
    return max(scores if so_far is None else [so_far, *scores], default=None)


def rank(rules: Rules, lines: Iterable[Standing]) -> list[Standing]:
    """The lines in order, with places.

    Teams that no tie-break parts share a place and are listed by number.
    """

    def merit(line: Standing) -> list[Decimal | int]:
        return [line.won, *(getattr(line, name) for name in rules.tie_breaks)]

    ranked: list[Standing] = []
    by_number = sorted(lines, key=lambda line: line.team.number)
    for place, line in enumerate(sorted(by_number, key=merit, reverse=True), start=1):
        level = ranked and merit(ranked[-1]) == merit(line)
        ranked.append(line._replace(place=ranked[-1].place if level else place))
    return ranked
