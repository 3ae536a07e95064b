"""Blind against blind, matches won, and the rarer rules for new bowlers, byes and forfeits."""

from decimal import Decimal

import pytest

from leagues.rules.season.replay import replay
from leagues.rules.terms import Playoff
from leagues.rules.wording import explain
from tests.leagues.rules.build import duel, match, scored, season, side, singles, with_terms

AVERAGES = {1: 200, 2: 150, 3: 150, 4: 150}


@pytest.mark.parametrize(
    ("opposite", "outcome", "why"), [(140, "won", "play like any other"), ("a", "lost", "go with the teams")]
)
def test_a_blind_competes_unless_it_meets_a_blind(opposite, outcome, why):
    sides = side(1, (1, "a"), (2, 100)), side(2, (3, opposite), (4, 200))
    result = scored(AVERAGES, *sides, individual_game_points=1, absent_points="compete-or-team")
    contest = result.sides[0].contest(1, 1)
    words = explain.explain_contest(result.rules, contest) + explain.explain_absent_play(result, contest)
    assert (contest.outcome, why in words) == (outcome, True)


@pytest.mark.parametrize(
    ("night", "terms", "won"),
    [
        (duel(200, 100), {}, 1),
        (duel(100, 100), {}, 0.5),
        (duel(200, None), {}, 0),
        (duel(200, 100), {"points_factor": Decimal(2)}, 1),
        (duel(200, 100), {"points_factor": Decimal(0)}, 0),
        (duel(200, 100), {"playoff": Playoff("Final", "points")}, 0),
        (singles((1, 190)), {}, 1),
        (singles((1, 189)), {}, 0),
        (match(side(1, forfeit=True), side(2, forfeit=True)), {}, 0),
        (match(side(1, points_override=Decimal(1)), side(2, points_override=Decimal(1))), {}, 0.5),
    ],
)
def test_a_match_is_won_with_more_than_half_of_its_points(night, terms, won):
    result = replay(with_terms(season(AVERAGES, [night], handicap_percent=0), 1, **terms))
    assert [line.matches_won for line in result.standings(1) if line.team.id == 1] == [won]


def test_matches_that_were_carried_in_break_a_tie():
    facts = season(AVERAGES, [duel(100, 100)], handicap_percent=0, tie_breaks=["matches_won"])
    teams = [facts.teams[0], facts.teams[1]._replace(carried_matches_won=Decimal(2))]
    result = replay(facts._replace(teams=teams))
    assert [(line.team.id, line.place) for line in result.standings()] == [(2, 1), (1, 2)]
    assert explain.explain_tie_breaks(result.rules, result.standings()[0]) == "Matches won: 2½."
