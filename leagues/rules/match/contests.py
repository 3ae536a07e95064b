"""Who takes which points, given both sides' scores."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from leagues.rules.averages import difference_handicap
from leagues.rules.facts import BOWLED, FRAMES, SideFacts
from leagues.rules.match.results import (
    AWARDED,
    DID_NOT_BOWL,
    FORFEITED,
    HEAD_TO_HEAD,
    LOST,
    TARGET,
    TIED,
    UNEARNED,
    WITH_THE_TEAM,
    WON,
    Contest,
    Points,
    Score,
    TeamGame,
)
from leagues.rules.points import ZERO
from leagues.rules.settings import Rules


class Pairing(NamedTuple):
    """A side's game, its opponent's (None for a bye), and the number of frames that they are judged over."""

    own: TeamGame
    other: TeamGame | None
    frames: int


def decide(rules: Rules, pairings: Sequence[Pairing], *, series: bool) -> list[Contest]:
    """One side's contests in these games, and in their series if that is to be judged."""
    spans: list[tuple[int | None, Sequence[Pairing]]] = [(pair.own.number, (pair,)) for pair in pairings]
    if series:
        spans.append((None, pairings))
    contests = []
    for game, span in spans:
        contests.append(_team_contest(rules, game, span))
        points = rules.individual_game_points if game else rules.individual_series_points
        if points:
            contests += _position_contests(rules, game, points * rules.terms.points_factor, span)
    return contests


def add_up(rules: Rules, side: SideFacts, contests: Sequence[Contest]) -> Points:
    if side.points_override is not None:
        given = min(side.points_override, rules.points_on_offer)
        return Points(given, rules.points_on_offer - given)
    points = {WON: ZERO, LOST: ZERO, TIED: ZERO, UNEARNED: ZERO}
    for contest in contests:
        points[contest.outcome] += contest.points
    shared = points[TIED] / 2
    return Points(points[WON] + shared, points[LOST] + shared, points[UNEARNED])


def team_target(rules: Rules, game: TeamGame) -> int:
    """The scratch total that an unopposed team has to reach."""
    return _target(rules, game.average, rules.team_size)


def _target(rules: Rules, averages: int, bowlers: int = 1) -> int:
    if rules.unopposed_margin_unit == "percent":
        return averages * (100 - rules.unopposed_margin) // 100
    return averages - rules.unopposed_margin * bowlers


def position_handicap(rules: Rules, score: Score, opposite: Score | None) -> int:
    """The handicap that a bowler has for individual points."""
    if rules.team_difference and opposite and not score.in_force.override:
        return difference_handicap(rules, score.in_force.basis, opposite.in_force.basis)
    return score.handicap


def _team_contest(rules: Rules, game: int | None, span: Sequence[Pairing]) -> Contest:
    points = (rules.game_points if game else rules.series_points) * rules.terms.points_factor
    scratch = handicap = target = against = 0
    present = opposed = False
    for own, other, frames in span:
        if not own.forfeited:
            present = True
            scratch += own.scratch
            handicap += own.handicap
            target += team_target(rules, own) * frames // FRAMES
        if other and not other.forfeited:
            opposed = True
            against += other.scratch + other.handicap
    if not present:
        return Contest(game, None, points, LOST, FORFEITED)
    if not opposed:
        return _unopposed(rules, game, None, points, scratch, target)
    return _head_to_head(game, None, points, scratch + handicap, against)


def _position_contests(
    rules: Rules, game: int | None, points: Decimal, span: Sequence[Pairing]
) -> list[Contest]:
    own, other, _ = span[0]
    if not (game and other) or own.forfeited or other.forfeited or rules.team_difference:
        return [_position_contest(rules, game, index, points, span) for index in range(rules.team_size)]
    # Most contests are one game that both bowlers bowled, so those take a short cut.
    return [
        _head_to_head(
            game, index + 1, points, (one.score or 0) + one.handicap, (two.score or 0) + two.handicap
        )
        if one.game.status == BOWLED == two.game.status
        else _position_contest(rules, game, index, points, span)
        for index, (one, two) in enumerate(zip(own.scores, other.scores, strict=True))
    ]


def _position_contest(
    rules: Rules, game: int | None, index: int, points: Decimal, span: Sequence[Pairing]
) -> Contest:
    scratch = handicap = target = against = 0
    present = other_present = bowled = other_bowled = False
    for own, other, frames in span:
        score = own.scores[index]
        bowled = bowled or score.bowling
        other_bowled = other_bowled or (other is not None and other.scores[index].bowling)
        opposite = other.scores[index] if other and not other.forfeited else None
        if not own.forfeited:
            present = True
            scratch += score.score or 0
            handicap += position_handicap(rules, score, opposite)
            target += _target(rules, score.in_force.basis) * frames // FRAMES
        if opposite:
            other_present = True
            against += (opposite.score or 0) + position_handicap(
                rules, opposite, None if own.forfeited else score
            )
    if rules.absentees_follow_team and present and other_present and not (bowled or other_bowled):
        return _team_contest(rules, game, span)._replace(position=index + 1, points=points, how=WITH_THE_TEAM)
    if rules.absentees_compete:
        bowled = other_bowled = True
    if not (present and bowled):
        return Contest(game, index + 1, points, LOST, DID_NOT_BOWL if present else FORFEITED)
    if not (other_present and other_bowled):
        return _unopposed(rules, game, index + 1, points, scratch, target)
    return _head_to_head(game, index + 1, points, scratch + handicap, against)


def _head_to_head(
    game: int | None, position: int | None, points: Decimal, total: int, against: int
) -> Contest:
    outcome = WON if total > against else LOST if total < against else TIED
    return Contest(game, position, points, outcome, HEAD_TO_HEAD, total, against)


def _unopposed(
    rules: Rules, game: int | None, position: int | None, points: Decimal, scratch: int, target: int
) -> Contest:
    if rules.unopposed == "award":
        return Contest(game, position, points, WON, AWARDED)
    return Contest(game, position, points, WON if scratch >= target else UNEARNED, TARGET, scratch, target)
