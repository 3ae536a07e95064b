import pytest
from hypothesis import given
from hypothesis import strategies as st

from leagues.lanes.rules.forecast import position_table
from leagues.rules.match.turns import legal_keys, read_key
from scoring import VARIANTS, BowlingGame


@pytest.mark.parametrize("scoring", VARIANTS)
@given(random=st.randoms(use_true_random=True))
def test_the_table_of_positions_plays_any_game_as_the_engine_does(scoring, random):
    game, name = BowlingGame(scoring=scoring), "1-1-10r"
    while name:
        position = position_table(scoring)[name]
        assert (position["frame"], position["ball"]) == game.next_ball
        assert list(position["keys"]) == legal_keys(game)
        left = [game.pins_standing - read_key(game, key).pins for key in position["leaves"]]
        assert left == list(range(game.pins_standing + 1))
        key = random.choice([position["leaves"][0], random.choice(legal_keys(game))])
        mark, name = position["keys"][key]
        game.roll(read_key(game, key))
        assert mark == game.frames[-1].marks[-1]
    assert game.is_finished
