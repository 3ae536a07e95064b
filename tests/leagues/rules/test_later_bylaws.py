"""Blind against blind, matches won, and the rarer rules for new bowlers, byes and forfeits."""

from decimal import Decimal

import pytest

from leagues.rules.season.replay import replay
from leagues.rules.terms import Playoff
from leagues.rules.wording import explain
from tests.leagues.rules.build import duel, match, night, scored, season, side, singles, with_terms

AVERAGES = {1: 200, 2: 150, 3: 150, 4: 150}
DRAWN, OTHER = 3, 2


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
    ("bowled", "terms", "won"),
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
def test_a_match_is_won_with_more_than_half_of_its_points(bowled, terms, won):
    result = replay(with_terms(season(AVERAGES, [bowled], handicap_percent=0), 1, **terms))
    assert [line.matches_won for line in result.standings(1) if line.team.id == 1] == [won]


def test_matches_that_were_carried_in_break_a_tie():
    facts = season(AVERAGES, [duel(100, 100)], handicap_percent=0, tie_breaks=["matches_won"])
    teams = [facts.teams[0], facts.teams[1]._replace(carried_matches_won=Decimal(2))]
    result = replay(facts._replace(teams=teams))
    assert [(line.team.id, line.place) for line in result.standings()] == [(2, 1), (1, 2)]
    assert explain.explain_tie_breaks(result.rules, result.standings()[0]) == "Matches won: 2½."


def test_a_new_bowler_is_on_the_vacancy_score_until_they_have_the_games():
    weeks = [duel(180, 100)], [duel("a", 100)], [duel(160, 100)], [duel(100, 100)]
    result = replay(season({1: None, 2: 150}, *weeks, vacancy_average_games=2, new_bowler_games=0))
    nights = result.nights[1]
    assert [(each.in_force.basis, each.in_force.handicap) for each in nights] == [*[(120, 90)] * 3, (170, 45)]
    assert [each.scores[0].score for each in nights] == [180, 120, 160, 100]
    assert "until a new bowler has 2 games, with 1" in explain.explain_handicap(
        result.rules, nights[2].in_force
    )


@pytest.mark.parametrize(("first", "outcome"), [(182, "won"), (181, "unearned")])
def test_a_margin_in_percent(first, outcome):
    rules = {"unopposed_margin": 5, "unopposed_margin_unit": "percent", "individual_game_points": 1}
    result = scored(AVERAGES, side(1, (1, first), (2, 150)), **rules)
    team, own = result.sides[0].contest(1), result.sides[0].contest(1, 2)
    assert (team.against, team.outcome, own.against) == (332, outcome, 142)
    assert "less 5% in each game" in explain.explain_contest(result.rules, team)


@pytest.mark.parametrize(
    ("is_true", "words"), [(False, "average 190 − 10 = 180"), (True, "true average 150 − 10 = 140")]
)
def test_an_absent_score_under_a_drop_limit(is_true, words):
    rules = {"drop_limit": 10, "entering_average_games": 1, "absent_true_average": is_true}
    result = replay(season(AVERAGES, [duel(150, 100)], [duel("a", 100)], **rules))
    [score] = result.nights[1][1].scores
    assert (words in explain.explain_score(result.rules, score), score.handicap) == (True, 27)


def bye_against(other, **rules):
    """Team 1 has the bye and bowls 170. Of "1-1-2" and "1-1-3", team DRAWN's has the lower SHA-256."""
    week = [singles((1, 170)), other]
    result = replay(season(AVERAGES, week, teams=3, bye_opponent="drawn", **{"handicap_percent": 0} | rules))
    return result.matches[week[0].id]


@pytest.mark.parametrize(
    ("other", "state", "points"),
    [
        (singles((DRAWN, 169), (OTHER, 300)), "finished", (2, 0, 0)),
        (singles((DRAWN, 171), (OTHER, 0), date=night(3)), "finished", (0, 2, 0)),
        (singles((DRAWN, 169), (OTHER, None)), "finished", (2, 0, 0)),
        (singles((DRAWN, None), (OTHER, 0)), "under way", (0, 0, 0)),
        (singles((DRAWN, None), (OTHER, 0), closed=True), "finished", (0, 0, 2)),
        (match(side(DRAWN, forfeit=True), side(OTHER)), "finished", (0, 0, 2)),
    ],
)
def test_a_bye_waits_for_the_team_drawn_by_lot(other, state, points):
    bye = bye_against(other)
    assert (bye.drawn.team.id, bye.state, bye.sides[0].points) == (DRAWN, state, points)
    assert bool(bye.missing) == (state == "under way")


def test_a_drawn_team_s_difference_is_from_the_bye_team():
    other = singles((DRAWN, 130), (OTHER, 100))
    bye = bye_against(other, handicap_percent=100, handicap_mode="team-difference")
    assert explain.explain_drawn(bye).endswith("Its games with handicap: 180.")
    assert bye.sides[0].points == (0, 2, 0)


@pytest.mark.parametrize("away", [side(1, forfeit=True), side(1, (1, "a"))])
def test_a_forfeit_is_credited_its_averages_as_pins_and_nothing_else(away):
    facts = season(AVERAGES, [match(away, side(2, (2, 150)))], forfeit_pins="averages", pins_per_point=10)
    facts = facts._replace(registrations=[each._replace(team=each.player) for each in facts.registrations])
    result = replay(facts)
    line = result.standings()[1]
    assert (line.scratch_pins, line.handicap_pins, line.points, line.high_game) == (200, 218, 0, None)
    assert "200 pins, or 218 with" in explain.explain_credit(result.weeks[1].matches[0].sides[0])
