"""Share a fund out: specials, then places, then point money, and each team's prize among its regulars."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cache
from itertools import groupby
from typing import NamedTuple

from leagues.rules.money.facts import TEAM, PrizeList, Special
from leagues.rules.names import name_key
from leagues.rules.playoffs.places import final_places
from leagues.rules.season.awards import PLACES, AwardList, Depth, award_lists
from leagues.rules.season.replay import SeasonResult


class Win(NamedTuple):
    """A bowler's or team's part of the `pooled` amounts that `level` of them cover, from `place` down."""

    holder: int
    place: int
    level: int
    pooled: int

    @property
    def amount(self) -> int:
        return self.pooled // self.level


class SpecialWin(NamedTuple):
    special: Special
    win: Win
    figure: str

    @property
    def of_team(self) -> bool:
        return self.special.award.startswith(TEAM)


class Share(NamedTuple):
    """`amount` includes any `spare` cent that rounding down left over."""

    weight: Decimal | int
    amount: int
    spare: int


class TeamPrize(NamedTuple):
    """`shares` is by player, and weighed in weeks."""

    team: int
    place: Win
    points: Share
    special_money: int
    shares: Mapping[int, Share]

    @property
    def place_money(self) -> int:
        return self.place.amount

    @property
    def point_money(self) -> int:
        return self.points.amount

    @property
    def prize(self) -> int:
        return self.place_money + self.point_money + self.special_money

    @property
    def amounts(self) -> tuple[int, ...]:
        """For a table's columns."""
        return self.place_money, self.point_money, self.special_money, self.prize


class Payout(NamedTuple):
    """`teams` is by id, in final order. A list that is `over` the fund by anything pays nothing."""

    fund: int
    specials: Sequence[SpecialWin]
    teams: Mapping[int, TeamPrize]
    over: int = 0

    @property
    def special_money(self) -> int:
        return sum(each.win.amount for each in self.specials)

    @property
    def place_money(self) -> int:
        return sum(team.place_money for team in self.teams.values())

    @property
    def point_money(self) -> int:
        return sum(team.point_money for team in self.teams.values())

    @property
    def points(self) -> Decimal:
        return Decimal(sum(team.points.weight for team in self.teams.values()))

    def by_bowler(self) -> dict[int, int]:
        parts = [
            (player, each.amount) for team in self.teams.values() for player, each in team.shares.items()
        ]
        parts += [(each.win.holder, each.win.amount) for each in self.specials if not each.of_team]
        prizes: dict[int, int] = {}
        for player, amount in parts:
            prizes[player] = prizes.get(player, 0) + amount
        return prizes


def share_out(
    season: SeasonResult,
    prizes: PrizeList,
    *,
    fund: int,
    week: int,
    minimum_games: int,
    weeks_charged: Mapping[int, Mapping[int, int]],
) -> Payout:
    """`weeks_charged` holds each team's regulars in roster order."""
    specials = list(_specials(season, prizes.specials, week, minimum_games))
    left = fund - sum(each.win.amount for each in specials)
    order = final_places(season, week)
    places = list(_wins(order, [each.out_of(left) for each in prizes.places]))
    left -= sum(win.amount for win in places)
    if over := max(-left, 0):
        specials, places, left = [], list(_wins(order, [])), 0
    earned = {line.team.id: line.points for line in season.standings(week)}
    point_money = in_proportion(left, {team: earned[team] for team in order})
    teams = {}
    for win in places:
        won = sum(each.win.amount for each in specials if each.of_team and each.win.holder == win.holder)
        team = TeamPrize(win.holder, win, point_money[win.holder], won, {})
        teams[team.team] = team._replace(shares=in_proportion(team.prize, weeks_charged[team.team]))
    return Payout(fund, specials, teams, over)


def _wins(places: Mapping[int, int], amounts: Sequence[int]) -> Iterator[Win]:
    """`places` is by holder, in order."""
    for place, group in groupby(places, places.__getitem__):
        level = list(group)
        pooled = sum(amounts[place - 1 : place - 1 + len(level)])
        yield from (Win(holder, place, len(level), pooled) for holder in level)


def in_proportion(amount: int, weights: Mapping[int, Decimal | int]) -> dict[int, Share]:
    """Rounded down, with the cents left over going one each in order. With no weight at all, equally."""
    parts = {key: Fraction(weight if any(weights.values()) else 1) for key, weight in weights.items()}
    whole = sum(parts.values())
    rounded = {key: int(amount * part / whole) for key, part in parts.items()}
    spare = list(rounded)[: amount - sum(rounded.values())]
    return {
        key: Share(weights[key], each + (key in spare), int(key in spare)) for key, each in rounded.items()
    }


def _specials(
    season: SeasonResult, specials: Sequence[Special], week: int, minimum_games: int
) -> Iterator[SpecialWin]:
    deepest = max([PLACES, *(len(each.amounts) for each in specials)])

    @cache
    def lists(by_division: bool) -> dict[tuple[str, str], AwardList]:
        found = award_lists(season, minimum_games, week, Depth(deepest, by_division))
        return {(TEAM * each.of_teams + each.key, name_key(each.division)): each for each in found}

    for special in specials:
        if ranking := lists(bool(special.division)).get((special.award, name_key(special.division))):
            entries = {entry.holder: entry for entry in ranking.winners}
            for win in _wins({holder: entry.place for holder, entry in entries.items()}, special.amounts):
                if win.amount:
                    yield SpecialWin(special, win, ranking.figure(entries[win.holder]))
