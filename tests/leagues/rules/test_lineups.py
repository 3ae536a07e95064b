from hypothesis import given
from hypothesis import strategies as st

from leagues.rules.lineups import Place, carried_into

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
