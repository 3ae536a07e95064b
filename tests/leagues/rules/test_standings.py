from decimal import Decimal

import pytest

from leagues.rules.season.replay import replay
from tests.leagues.rules.build import duel, match, replayed, season, side

AVERAGES = {1: 200, 2: 100, 3: 150, 4: 150}


def places(lines):
    return [(line.place, line.team.number) for line in lines]


@pytest.mark.parametrize(
    ("tie_breaks", "order"),
    [
        (["handicap_pins"], [(1, 2), (2, 1), (3, 3), (3, 4)]),
        (["scratch_pins"], [(1, 1), (2, 2), (3, 3), (3, 4)]),
        ([], [(1, 1), (1, 2), (3, 3), (3, 4)]),
    ],
)
def test_ties_are_broken_in_order_or_shared(tie_breaks, order):
    week = [match(side(4, (4, 90)), side(1, (1, 200))), match(side(3, (3, 90)), side(2, (2, 150)))]
    assert places(replayed(AVERAGES, week, teams=4, tie_breaks=tie_breaks).standings()) == order


def test_games_won_can_break_a_tie():
    week = [match(side(1, (1, 300, 100, 100)), side(2, (2, 100, 110, 110)))]
    result = replayed(AVERAGES, week, games_per_night=3, handicap_percent=0, tie_breaks=["games_won"])
    assert [(line.team.number, line.won, line.games_won) for line in result.standings()] == [
        (2, 2, 2),
        (1, 2, 1),
    ]


def test_a_segment_restarts_points_and_pins_but_not_averages():
    facts = season(AVERAGES, [duel(200, 100)], [duel(100, 190)], handicap_percent=0)
    facts.weeks[1] = facts.weeks[1]._replace(segment=2)
    facts.teams[0] = facts.teams[0]._replace(carried_won=Decimal(5), carried_scratch_pins=1000)
    result = replay(facts)

    def totals(**when):
        return {line.team.number: (line.won, line.scratch_pins) for line in result.standings(**when)}

    assert totals(week=0) == {1: (5, 1000), 2: (0, 0)}
    assert totals(week=1, segment=True) == {1: (7, 1200), 2: (0, 100)}
    assert totals(segment=True) == {1: (0, 100), 2: (2, 190)}
    assert totals() == totals(week=99) == {1: (7, 1300), 2: (2, 290)}
    assert result.bowler(1).average == 150


def test_win_percent_counts_unearned_points_and_highs_need_a_whole_night():
    weeks = (
        [match(side(1, (1, 200, 100)))],
        [match(side(1, (1, 290, "a")))],
        [duel(None, None, postponed=True)],
    )
    result = replayed(AVERAGES, *weeks, games_per_night=2)
    first, second = result.standings()
    assert (first.win_percent, second.win_percent) == (50, None)
    assert (first.high_game, first.high_series, first.high_handicap_series) == (290, 300, 336)
    assert result.last_week == 2
    assert not result.weeks[3].begun
    assert result.weeks[3].outstanding == []
