from dataclasses import astuple

import pytest

from leagues.rules.baker import (
    TEAM_SIZES,
    Order,
    Turn,
    best_first,
    following,
    frame_figures,
    last_order,
    likeliest_turns,
    reassigned,
    starting_turns,
    substituted,
    throwers,
    turns_for,
    with_turn,
)
from scoring import BowlingGame

ORDER = [11, 12, 13, 14, 15]
GAME = BowlingGame([10, 7, 3, *[10] * 10])


def test_the_last_of_five_has_the_fifth_frame_and_all_of_the_tenth():
    assert throwers(starting_turns(ORDER), GAME) == [11, 12, 12, 13, 14, 15, 11, 12, 13, 14, 15, 15, 15]


def test_a_substitute_keeps_the_place_from_the_ball_at_which_they_come_in():
    turns = with_turn(starting_turns(ORDER), Turn(place=2, frame=2, ball=2, player=99))
    thrown_by = throwers(turns, GAME)
    assert thrown_by == [11, 12, 99, 13, 14, 15, 11, 99, 13, 14, 15, 15, 15]
    assert turns_for(ORDER, GAME, thrown_by) == turns


def test_putting_one_ball_right_leaves_the_rest_even_if_its_frame_is_then_corrected():
    turns = reassigned(starting_turns(ORDER), GAME, 1, 1, 99)
    assert throwers(turns, GAME)[:7] == [99, 12, 12, 13, 14, 15, 11]
    assert throwers(turns, BowlingGame([9, 1])) == [99, 99]
    assert reassigned(turns, GAME, 1, 1, 11) == starting_turns(ORDER)
    assert last_order(reassigned(turns, GAME, 10, 3, 98)) == ORDER


def test_a_substitute_for_a_second_ball_that_was_not_needed_after_all_has_only_the_later_frame():
    turns = substituted(starting_turns(ORDER), 1, 2, 99)
    assert throwers(turns, GAME)[:7] == [11, 12, 12, 13, 14, 15, 99]


def test_a_later_game_with_an_order_of_its_own_takes_only_the_substitute():
    assert following([1, 2, 3], [1, 2, 3], [3, 9, 1]) == [3, 9, 1]
    assert following([3, 2, 1], [1, 2, 3], [9, 2, 3]) == [3, 2, 9]
    assert following([9, 2, 1], [1, 2, 3], [9, 2, 3]) == [9, 2, 1]


@pytest.mark.parametrize("size", TEAM_SIZES)
def test_the_order_is_told_from_who_threw(size):
    turns = substituted(starting_turns(range(size)), 10, 2, 99)
    assert sorted(likeliest_turns(GAME, throwers(turns, GAME))) == turns


@pytest.mark.parametrize(
    ("tenth", "figures"),
    [
        ([10, 7, 3], (2, 2, 0)),
        ([7, 3, 10], (2, 1, 1)),
        ([7, 2], (2, 1, 0)),
        ([10], (2, 2, 0)),
        ([7], (1, 1, 0)),
    ],
)
def test_the_tenth_counts_once_by_its_first_rack(tenth, figures):
    order = Order(tuple(starting_turns(ORDER)), tuple((each, "") for each in ORDER))
    assert astuple(frame_figures([(order, BowlingGame([10] * 9 + tenth))])[15])[1:] == figures


def test_a_shared_frame_is_its_second_bowlers():
    turns = substituted(starting_turns([1, 2]), 1, 2, 3)
    order = Order(tuple(turns), ((1, "Ann"), (2, "Ben"), (3, "Zed")))
    figures = frame_figures([(order, BowlingGame([7, 3, 10, 8, 1]))])
    assert [(*astuple(each), each.fill_percent) for each in best_first(figures.values())] == [
        ("Ben", 1, 1, 0, 100),
        ("Zed", 2, 0, 1, 50),
    ]
