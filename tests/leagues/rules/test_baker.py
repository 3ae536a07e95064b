from leagues.rules.baker import Turn, starting_turns, throwers, turns_for, with_turn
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
