from datetime import timedelta

import pytest

from leagues.rules.averages import Pinfall, absent_score, handicap_for, in_force
from leagues.rules.facts import RegistrationFacts
from leagues.rules.settings import Rules
from tests.leagues.rules.build import duel, match, night, replayed, scored, side

ANN = RegistrationFacts(1, "ann", "Ann")


def averages_of_bowler_1(result):
    return [each.in_force.average for each in result.nights[1]]


@pytest.mark.parametrize(
    ("rules", "average", "handicap"),
    [
        ({"handicap_percent": 70}, 130, 63),
        ({}, 163, 51),
        ({}, 225, 0),
        ({"handicap_negative": True}, 225, -4),
        ({"handicap_negative": True, "handicap_max": 2}, 225, -4),
        ({"handicap_max": 40}, 100, 40),
        ({"handicap_max": 0}, 100, 0),
        ({"handicap_percent": 0}, 100, 0),
    ],
)
def test_handicap(rules, average, handicap):
    assert handicap_for(Rules(**rules), average) == handicap


@pytest.mark.parametrize(
    ("unit", "average", "score"),
    [("pins", 163, 153), ("pins", 7, 0), ("percent", 163, 146), ("percent", None, 120)],
)
def test_absent_score(unit, average, score):
    assert absent_score(Rules(absent_penalty_unit=unit), average) == score


def test_an_entering_average_holds_until_enough_games_are_bowled_or_carried_in():
    ann = ANN._replace(entering_average=150, carried_pins=1000, carried_games=5)
    assert in_force(Rules(), ann, Pinfall(600, 3)).average == 150
    assert in_force(Rules(), ann, Pinfall(799, 4)).average == 199


def test_a_new_bowlers_average_includes_tonight_only_at_first():
    assert in_force(Rules(), ANN, Pinfall(200, 2), Pinfall(600, 3)).average == 160
    assert in_force(Rules(), ANN, Pinfall(300, 3), Pinfall(600, 3)).average == 100


def test_a_new_bowler_is_provisional_until_the_night_ends():
    def held(*games):
        return (
            scored({1: None}, side(1, (1, *games)), handicap_percent=90).sides[0].games[0].scores[0].in_force
        )

    assert (held(None, None).new, held(None, None).handicap) == (True, 90)
    assert (held(150, None).average, held(150, None).provisional) == (150, True)
    assert (held(150, 171).average, held(150, 171).provisional) == (160, False)


def test_a_new_bowler_has_one_average_across_two_matches_of_a_night():
    result = replayed({1: None}, [match(side(1, (1, 100))), match(side(2, (1, 200)))])
    assert averages_of_bowler_1(result) == [150, 150]


def test_a_pre_bowl_counts_in_its_own_week():
    weeks = [duel(100, 1)], [duel(200, 1)], [duel(300, 1, date=night(1) - timedelta(1))]
    assert averages_of_bowler_1(replayed({1: 50, 2: 50}, *weeks, entering_average_games=1)) == [50, 100, 150]


def test_a_make_up_uses_its_own_date_and_changes_no_earlier_night():
    weeks = [duel(300, 1, date=night(3))], [duel(100, 1)], [duel(200, 1)], [duel(0, 1)]
    result = replayed({1: 50, 2: 50}, *weeks, entering_average_games=1)
    assert averages_of_bowler_1(result) == [100, 50, 100, 200]
    assert result.standings(1)[0].won == 2
    assert (result.bowler(1, 2).average, result.bowler(1, 2).next_average) == (200, 100)


def test_only_whole_games_and_whole_nights_are_in_a_bowlers_figures():
    late = {"status": "partial", "first_frame": 4, "total": 210}
    weeks = (
        [match(side(1, (1, 100, 110)))],
        [match(side(1, (1, late, 250)))],
        [match(side(1, (1, "a", None)))],
    )
    figures = replayed({1: 120, 2: None}, *weeks, games_per_night=2).bowler(1)
    assert (figures.games, figures.pins, figures.high_game, figures.high_series) == (3, 460, 250, 210)
    assert (figures.high_handicap_game, figures.high_handicap_series) == (340, 390)


def test_a_bowler_with_no_games_has_no_figures():
    figures = replayed({1: None}).bowler(1)
    assert {figures.average, figures.exact_average, figures.next_handicap, figures.high_game} == {None}
