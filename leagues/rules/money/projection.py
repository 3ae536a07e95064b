"""The fund as it will be if everyone bowls every week left, and what a prize list would make of it."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from leagues.rules.money.books import Books
from leagues.rules.money.facts import PrizeList
from leagues.rules.money.fees import Fee, fees_in
from leagues.rules.money.specials import why_unwinnable
from leagues.rules.points import ZERO
from leagues.rules.season.replay import SeasonResult
from leagues.rules.season.weeks import WeekResult


class Projection(NamedTuple):
    """`to_come` holds each coming fee's part, and `places` the places' amounts.

    Every special that can be won is.
    """

    prizes: PrizeList
    so_far: int
    to_come: Sequence[int]
    special_money: int
    places: Sequence[int]
    points: Decimal

    @property
    def fund(self) -> int:
        return self.so_far + sum(self.to_come)

    @property
    def place_money(self) -> int:
        return sum(self.places)

    @property
    def left(self) -> int:
        """For point money. Below zero, the list is over."""
        return self.fund - self.special_money - self.place_money

    @property
    def over(self) -> int:
        return max(-self.left, 0)

    @property
    def point_value(self) -> int | None:
        return round(self.left / self.points) if self.points and not self.over else None


def project(books: Books, prizes: PrizeList) -> Projection:
    to_come = [fee.to_fund for fee in fees_to_come(books)]
    special_money = sum(
        sum(each.amounts) for each in prizes.specials if not why_unwinnable(books.season, each)
    )
    left = books.fund + sum(to_come) - special_money
    places = [each.out_of(left) for each in prizes.places[: len(books.season.teams) or None]]
    return Projection(prizes, books.fund, to_come, special_money, places, _points_in_all(books.season))


def fees_to_come(books: Books) -> list[Fee]:
    """A week that has no pairings yet, such as a position round, is taken to have every team."""
    season = books.season
    fees: list[Fee] = []
    for week in (each for each in season.regular_weeks if each.number > books.week):
        rate = books.money.rate_in(week.number)
        fees += fees_in(season, week.number, rate)
        for team in _unpaired(season, week):
            regulars = season.rosters[team][: season.rules.team_size]
            fees += (Fee(week.number, team, player, rate) for player in regulars)
    return fees


def _unpaired(season: SeasonResult, week: WeekResult) -> list[int]:
    if week.matches or week.facts.closed:
        return []
    return [team.id for team in season.facts.teams if not team.is_withdrawn_by(week.number)]


def _points_in_all(season: SeasonResult) -> Decimal:
    """Those won, and those still on offer. A bonus for so many pins cannot be foreseen."""
    points = sum((line.points for line in season.standings(season.final_week)), ZERO)
    for week in season.regular_weeks:
        rules = week.rules
        waiting = [match for match in week.matches if not (match.finished or match.facts.closed)]
        matches = len(waiting) + (len(_unpaired(season, week)) + 1) // 2
        points += matches * rules.points_on_offer
        points -= sum((side.points.won for match in waiting for side in match.sides), ZERO)
        if matches and not week.has_result:
            points += sum(rules.pinfall_points[: len(season.teams)], ZERO) * rules.terms.points_factor
    return points
