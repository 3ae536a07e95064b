import pytest
from hypothesis import given
from hypothesis import strategies as st

from leagues.rules.match.lineups import Place, Seat, carried_into, replaced

lineups = st.lists(
    st.tuples(st.integers(1, 6), st.booleans()).map(lambda pair: Place(*pair)),
    min_size=3,
    max_size=3,
    unique_by=lambda place: place.who,
)


@given(later=lineups, old=lineups, new=lineups)
def test_carrying_a_lineup_on_loses_nobody_who_was_set_for_the_later_game_and_doubles_nobody(later, old, new):
    merged = carried_into(later, old=old, new=new)
    if merged is not None:
        assert len({place.who for place in merged}) == 3
        assert set(later) - set(old) <= set(merged)
        assert set(new) - set(old) <= set(merged)


@given(old=lineups, new=lineups)
def test_a_later_game_with_nothing_of_its_own_takes_the_new_lineup(old, new):
    assert carried_into(old, old=old, new=new) == new


@pytest.mark.parametrize(
    ("old", "players", "regulars"),
    [
        ([Seat(1), Seat(2), Seat(3)], [1, 8, 9], [None, 2, 3]),
        ([Seat(1), Seat(2), Seat(3)], [9, 1, 2], [3, None, None]),
        ([Seat(1), Seat(8, True, 2)], [8, 1], [2, None]),
        ([Seat(1), Seat(8, True, 2)], [2, 8], [None, 1]),
        ([Seat(1), Seat(7, False, 2)], [1, 9], [None, 2]),
        ([Seat(1), Seat(None, False, 2)], [1, 9], [None, 2]),
        ([Seat(None), Seat(8, True)], [9, 7], [None, None]),
    ],
    ids=["two", "new order", "a trade", "a regular is back", "after a spare", "after a vacancy", "not known"],
)
def test_whom_each_position_replaces(old, players, regulars):
    assert replaced(old, players) == regulars
