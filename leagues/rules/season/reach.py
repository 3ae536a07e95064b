"""The least and the most that each team can finish with, whatever is bowled from here on.

Only a correction, or a change of rules or schedule, can take a team outside these bounds.
"""

import datetime
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from math import inf
from typing import NamedTuple

from leagues.rules.averages import TONIGHT, handicap_for, percent_of, without_average
from leagues.rules.facts import night_of
from leagues.rules.match.results import NOT_BEGUN, MatchResult, SideResult
from leagues.rules.points import ZERO
from leagues.rules.season.races import Span
from leagues.rules.season.replay import SeasonResult
from leagues.rules.season.standings import Merit, Standing, merit
from leagues.rules.season.weeks import WeekResult
from leagues.rules.settings import MAX_SCORE, Rules


class Reach(NamedTuple):
    """`sure` holds the results that cannot move. Points and bonus may still come in the `open_weeks`."""

    sure: Standing
    points_left: Decimal = ZERO
    bonus_left: Decimal = ZERO
    open_weeks: tuple[int, ...] = ()

    @property
    def worst(self) -> Standing:
        return self.sure._replace(lost=self.sure.lost + self.points_left)

    @property
    def best(self) -> Standing:
        return self.sure._replace(
            won=self.sure.won + self.points_left, bonus=self.sure.bonus + self.bonus_left
        )

    def bounds(self, rankings: Sequence[Rules]) -> tuple[Merit, Merit]:
        """Its worst merit and its best, whichever of these rules come to order the last table.

        Tie-breaks are known only once it has nothing left to bowl, and no change to them is still to come.
        """
        rules, *others = rankings
        if any(each.rank_by != rules.rank_by for each in others):
            return (-inf,), (inf,)
        worst, best = merit(rules, self.worst), merit(rules, self.best)
        if not self.open_weeks and all(each.tie_breaks == rules.tie_breaks for each in others):
            return worst, best
        known = len(worst) - len(rules.tie_breaks)
        unknown = max(len(each.tie_breaks) for each in rankings)
        return (*worst[:known], *[-inf] * unknown), (*best[:known], *[inf] * unknown)

    def given(self, *, won: Decimal = ZERO, lost: Decimal = ZERO) -> "Reach":
        """With some of the points that are left decided."""
        sure = self.sure._replace(won=self.sure.won + won, lost=self.sure.lost + lost)
        return self._replace(sure=sure, points_left=self.points_left - won - lost)


Reaches = Mapping[int, Reach]
"""By team id."""


def reaches(season: SeasonResult, span: Span) -> Reaches:
    weeks = [season.weeks[number] for number in span.weeks]
    first_open = min(_open_nights(season), default=datetime.date.max)
    unsure = {
        match.facts.id
        for week in weeks
        for match in week.matches
        if not _is_sure(season, week, match, first_open)
    }
    settled = 0
    while settled < len(weeks) and weeks[settled].is_paired:
        if any(match.facts.id in unsure for match in weeks[settled].matches):
            break
        settled += 1
    found = {line.team.id: Reach(line) for line in _lines_before(season, span, settled)}
    for week in weeks[settled:]:
        if week.rules.terms.in_standings:
            for team, side in _teams_in(season, week):
                found[team] = _after(found[team], week, side, unsure)
    return found


def _lines_before(season: SeasonResult, span: Span, settled: int) -> list[Standing]:
    if settled:
        return list(season.standings(span.weeks[settled - 1], segment=span.segment is not None))
    if span.is_before_move:
        return list(span.standings(season))
    if span.segment is None or span.weeks[0] == season.regular_weeks[0].number:
        return list(season.standings(0, segment=span.segment is not None))
    return [Standing(team) for team in season.facts.teams]


def _teams_in(
    season: SeasonResult, week: WeekResult
) -> list[tuple[int, tuple[MatchResult, SideResult] | None]]:
    """Every team may bowl in a week that is not paired yet, such as a position round."""
    if week.is_paired:
        return [(side.team.id, (match, side)) for match in week.matches for side in match.sides]
    return [(team.id, None) for team in season.facts.teams if not team.is_withdrawn_by(week.number)]


def _after(
    reach: Reach, week: WeekResult, own: tuple[MatchResult, SideResult] | None, unsure: set[int]
) -> Reach:
    rules = week.rules
    for_rank = max(rules.pinfall_points, default=ZERO) * rules.terms.points_factor
    if own is None or own[0].facts.id in unsure:
        overridden = [each.handicap for each in own[1].facts.handicap_overrides.values()] if own else []
        most = for_rank + _most_for_pins(rules, overridden)
        left = reach.points_left + rules.points_on_offer
        return Reach(reach.sure, left, reach.bonus_left + most, (*reach.open_weeks, week.number))
    bonus = week.bonus(own[1])
    if for_rank and any(match.facts.id in unsure for match in week.matches):
        # Its rank in the week's series waits for the other matches.
        return reach._replace(
            sure=reach.sure.after(own[1], bonus.for_pins), bonus_left=reach.bonus_left + for_rank
        )
    return reach._replace(sure=reach.sure.after(own[1], bonus.points))


def _most_for_pins(rules: Rules, overridden: list[int]) -> Decimal:
    if not rules.pins_per_point:
        return ZERO
    by_rule = [handicap_for(rules.for_division(division), 0) for division in ("", *rules.division_rules)]
    handicap = max(without_average(rules).handicap, *by_rule, *overridden)
    if rules.team_difference:
        handicap = percent_of(rules, MAX_SCORE) + 1 + max([0, *overridden])
    pins = (MAX_SCORE + handicap) * rules.team_size * rules.games_per_night
    return pins // rules.pins_per_point * rules.terms.points_factor


def _latest_night(season: SeasonResult) -> datetime.date:
    return season.weeks[season.last_week].date if season.last_week else datetime.date.min


def _takes_scores(season: SeasonResult, week: WeekResult, match: MatchResult) -> bool:
    """A team whose points were given to it may still bowl for its pins, until the season moves on."""
    if match.facts.closed or not match.finished:
        return not match.is_over
    is_recent = night_of(week.date, match.facts.date) >= _latest_night(season)
    return is_recent and not all(side.is_final for side in match.sides)


def _open_nights(season: SeasonResult) -> Iterator[datetime.date]:
    """The dates for which games may still come, and so move the averages of later nights.

    A match that is postponed with no date is made up later, which moves nothing before it.
    """
    for week in season.weeks.values():
        if not week.is_paired:
            yield week.date
        for match in week.matches:
            if _takes_scores(season, week, match):
                night = night_of(week.date, match.facts.date)
                is_undated = match.postponed and not match.facts.date
                yield max(night, _latest_night(season)) if is_undated else night


def _is_sure(season: SeasonResult, week: WeekResult, match: MatchResult, first_open: datetime.date) -> bool:
    if _takes_scores(season, week, match):
        return False
    if match.drawn and not _is_sure(season, week, season.matches[match.drawn.match_id], first_open):
        return False
    night = night_of(week.date, match.facts.date)
    if night != first_open:
        return night < first_open or match.state == NOT_BEGUN
    # A new bowler's average takes in any other match that they bowl that night.
    scores = (score for side in match.sides for game in side.games for score in game.scores)
    is_shared = any(_takes_scores(season, week, other) for other in week.matches)
    return not (is_shared and any(score.in_force.source == TONIGHT for score in scores))
